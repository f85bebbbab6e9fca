// The shapes that go over the socket. Only the type checker reads this file.

/** @typedef {number} Card */
/** @typedef {"suit" | "rank" | Card[]} Order */
/** @typedef {"new" | "pile" | number} Target */
/** @typedef {"low" | "high" | null} End */

/**
 * @typedef {object} Choice
 * @property {string} offer
 * @property {string} kind
 * @property {Card[]} cards
 * @property {Target | null} target
 * @property {End} end
 * @property {string} label
 * @property {string} detail
 * @property {string} warning
 */

/**
 * @typedef {object} Meld
 * @property {number} number
 * @property {number} side
 * @property {Card[]} cards
 * @property {Card[]} means
 * @property {boolean[]} recent
 * @property {"laid" | "draft" | "aside"} state
 */

/** @typedef {{name: string, label: string, value: number}} Command */
/** @typedef {{id: number, text: string, answers: Command[]}} Ballot */
/** @typedef {{name: string, side: number, held: number, note: string}} Seat */
/** @typedef {{name: string, total: number, laid: number, to_go: number, hands: number[]}} Side */
/** @typedef {{name: string, sums: string, score: number, left: Card[]}} Score */
/**
 * @typedef {object} Sheet
 * @property {number} hand
 * @property {string} ending
 * @property {Score[]} scores
 * @property {string} note
 * @property {string[][]} comparison
 */

/**
 * @typedef {object} Frame
 * @property {string} table
 * @property {string} place
 * @property {"lobby" | "cut" | "play" | "over" | "replay"} phase
 * @property {"onlooker" | "watching" | "away" | "waiting" | "cutting" | "playing"} role
 * @property {number} hand
 * @property {number} shift
 * @property {number} turn
 * @property {number} revision
 * @property {number} seat
 * @property {number | null} to_act
 * @property {number | null} deadline
 * @property {number} allowed
 * @property {Seat[]} seats
 * @property {Side[]} sides
 * @property {Meld[]} melds
 * @property {Card[]} pile
 * @property {number} stock
 * @property {Card | null} shown
 * @property {boolean} drawn
 * @property {Card[]} cards
 * @property {Order} order
 * @property {Card[]} marked
 * @property {boolean} taking
 * @property {number} against
 * @property {string} prompt
 * @property {boolean} guided
 * @property {string} no_take
 * @property {string} clock
 * @property {string[]} news
 * @property {string[]} brief_news
 * @property {Choice[]} choices
 * @property {Command[]} commands
 * @property {Command[]} menu
 * @property {Ballot[]} ballots
 * @property {Record<number, string>} verdicts
 * @property {Sheet | null} sheet
 */

/** @typedef {{table: string, place: string, awaited: boolean, practice: boolean}} Listing */
/**
 * @typedef {object} Reply
 * @property {boolean} [refused]
 * @property {string} [text]
 * @property {Choice[]} [choices]
 * @property {string[]} [lines]
 * @property {{text: string, turn: number | null}[]} [sections]
 * @property {Frame} [step]
 */
/** @typedef {"stranger" | "no_seat" | "elsewhere" | "tested"} Refusal */

/**
 * @typedef {{type: "table", now: number, language: string, muted: boolean, frame: Frame}
 *   | {type: "tables", tables: Listing[]}
 *   | {type: "pulse", now: number}
 *   | ({type: "reply", id: number} & Reply)
 *   | {type: "reaction", seat: number, reaction: number}
 *   | {type: "refused", why: Refusal}} Incoming
 */

/**
 * @typedef {{type: "watch", table: string}
 *   | {type: "ask", cards?: Card[], target?: Target, ideas?: boolean}
 *   | {type: "move", turn: number, revision: number, offer: string, cards: Card[]}
 *   | {type: "do", name: string, turn: number, value: number}
 *   | {type: "arrange", cards: Card[]}
 *   | {type: "sort", order: "suit" | "rank"}
 *   | {type: "react", reaction: number}
 *   | {type: "mute", muted: boolean}
 *   | {type: "review" | "rerun", hand: number}
 *   | {type: "step", hand: number, turn: number}
 *   | {type: "read", topic: "history" | "rules", hand?: number}} Request
 */

/** @typedef {{rank: string, suit: number, wild: boolean, hundred: boolean, name: string}} Face */
/**
 * @typedef {object} Words
 * @property {Record<string, string>} texts
 * @property {Record<Card, Face>} faces
 * @property {string[]} reactions
 */

export {};
