// The page's one inline script, which loads the main module.
// The page's policy trusts a script element that this script creates, but none that comes from markup.

const script = document.createElement("script");
script.type = "module";
script.src = import.meta.resolve("main");
document.head.append(script);
