// The types of a question and its answer, as in pbem/report/table/answers.py, which explains each field.

/** @import { Counter, Hex, ShadeKind } from "types/map.js" */

/** @typedef {"setup" | "movement" | "fire" | "second movement"} Phase */
/** @typedef {string[]} Pick */
/** @typedef {{lines: string[], pick: Pick, phase: Phase | null}} Question */

/**
 * @typedef {object} Choice
 * @property {string} label
 * @property {string} [detail]
 * @property {string} [face]
 * @property {Pick} [pick]
 * @property {string[]} [add]
 * @property {number[]} [drop]
 * @property {Phase} [phase]
 * @property {"part" | "turn" | "aside"} [sends]
 * @property {string[]} [warnings]
 * @property {boolean} [on]
 * @property {boolean} [off]
 * @property {"plain" | "go" | "harm"} [tone]
 */

/** @typedef {{block: "words", text: string, tone?: "plain" | "aside" | "warning" | "harm" | "heading"}} Words */
/** @typedef {{block: "choices", choices: Choice[], title?: string, layout?: "wrap" | "strip" | "rows"}} Choices */
/** @typedef {{name: string, left: number, full: number, figures: string}} Track */
/** @typedef {{block: "record", tracks: Track[]}} RecordSheet */
/** @typedef {{faces: number[], text: string, tone: "miss" | "harm" | "kill"}} DieResult */
/** @typedef {{block: "odds", odds: string, strengths: string, outcomes: DieResult[]}} Odds */
/** @typedef {Words | Choices | RecordSheet | Odds} Block */
/** @typedef {{hexes: Hex[], kind: "move" | "second" | "shot" | "missile"}} Path */

/**
 * @typedef {object} Answer
 * @property {string} title
 * @property {string} subtitle
 * @property {Block[]} blocks
 * @property {Record<Hex, Choice>} taps
 * @property {Record<Hex, ShadeKind>} shades
 * @property {Path[]} paths
 * @property {Record<Hex, string>} tags
 * @property {Hex[]} focus
 * @property {Counter[]} counters
 * @property {Record<string, string>} faces
 * @property {Phase} phase
 * @property {boolean} [idle]
 * @property {string[]} [held]
 * @property {Choice | null} main
 * @property {Choice | null} end
 * @property {Choice | null} now
 */

/**
 * Whoever stands behind the panels: the judge at the table, or the tables built into the pad.
 * @typedef {object} Referee
 * @property {(question: Question) => Promise<Answer> | Answer} answer
 * @property {(lines: string[], how: "part" | "turn" | "aside") => Promise<boolean>} send
 *   Resolves to whether the lines were played. If they were, the referee has opened the new position.
 */

export {};
