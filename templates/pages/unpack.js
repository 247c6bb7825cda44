// Opens a packed page. This is no module, since the page's import map must come before the first of those.

/**
 * @param {string} packed The page's contents, compressed by gzip and then put into base64.
 * @returns {Promise<void>}
 */
async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const contents = await new Response(stream).text();
  // Unlike `innerHTML`, this runs the scripts in it: those that the page's policy allows.
  document.body.append(document.createRange().createContextualFragment(contents));
}

unpack(document.currentScript?.dataset.packed ?? "");
