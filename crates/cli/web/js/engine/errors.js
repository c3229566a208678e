// The two ways in which a question can fail.

/**
 * Where the user can act on an error: at a request's key, by asking an operation, or from an example.
 * @typedef {{ set_key?: string, ask?: string } | "example"} Cure
 */
/**
 * The `error` of a reply.
 * @typedef {object} ErrorReply
 * @property {string} problem
 * @property {string} [help]
 * @property {string} [key]
 * @property {string} [cause]
 * @property {string} [missing_key]
 * @property {string[]} [suggestions]
 * @property {Cure} [cure]
 */

/** The engine refused the request. */
export class Refusal extends Error {
  /** @param {ErrorReply} reply */
  constructor(reply) {
    super(reply.problem);
    this.reply = reply;
    /** The path to the value at fault, such as `party[1].speed`. */
    this.key = [reply.key, reply.missing_key].filter(Boolean).join(".");
    this.suggestions = reply.suggestions ?? [];
    /** The key that would cure it, if another than the one at fault. */
    this.cureKey = typeof reply.cure === "object" ? reply.cure.set_key : undefined;
  }
}

/** The engine gave no reply, so the same question may succeed later. */
export class NoReply extends Error {}
