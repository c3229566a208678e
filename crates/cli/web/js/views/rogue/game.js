// Which game is shown: a saved one, that of a seed, or the one that the clues point to.

import { fileInWords, keptFile } from "../../lib/kept-files.js";
import { button, card, caution, hint, noAnswer } from "../../ui/parts.js";
import { toast } from "../../ui/toast.js";
import { contradiction, recoverRequest } from "./clues.js";
import { recoveryCard, seedCard } from "./identities.js";
import { levelCard } from "./level.js";
import { Play } from "./play.js";
import { noSaveCard, saveCard, savedIdentitiesCard } from "./save.js";

/** @import { Bench } from "../../bench.js" */
/** @import { Keys } from "../../ui/form.js" */

export const SAVE = "rogue-save";

/** @param {string} title */
function plainTitle(title) {
  return title.toLowerCase().split(/\s+/).join(" ");
}

export class Game {
  #bench;
  #catalog;
  #found;
  #level;
  #exampleNote;
  #identities;
  /** @type {Replies["rogue.save"]["saves"][number] | undefined} The saved game that is shown. */
  #saved;
  #savedIn = "";

  /**
   * @param {Bench} bench
   * @param {Replies["rogue.items"]} catalog
   */
  constructor(bench, catalog) {
    this.#bench = bench;
    this.#catalog = catalog;
    this.#found = bench.answer();
    this.#level = bench.answer();
    this.#identities = bench.answer();
    this.play = new Play(bench);
    this.clues = bench.form(bench.state);
    this.seed = bench.form(bench.state);
    const titlesOfExample = bench.local.example && JSON.stringify(bench.state.titles);

    // Of the clues, the seed and the saved game, whichever was given last is shown.
    this.clues.onChange(() => {
      const isUntouched =
        bench.local.example && JSON.stringify(bench.state.titles) === titlesOfExample;
      if (isUntouched) toast("The example’s title is put away, since it is no clue to your game.");
      if (isUntouched) this.clues.erase("titles");
      this.seed.erase("seed");
      this.#leave();
    });
    this.seed.onChange(() => {
      if (bench.local.example) this.clues.erase("titles");
      this.#leave();
    });
    const clear = () => this.clues.enter("titles", undefined);
    this.#exampleNote = caution(
      "This is an example, not your game. Type a title of your own over it. ",
      button("Clear it", clear, { class: "small" }),
    );
    this.elements = [
      this.#exampleNote,
      this.#found.element,
      this.play.elements,
      this.#identities.element,
    ];
  }

  /** The saved game, if that is what is shown. */
  get save() {
    return this.#bench.local.shows_save ? keptFile(SAVE) : undefined;
  }

  /** Shows the saved game, if one is kept. */
  showSave = () => {
    if (this.#bench.local.example) this.clues.erase("titles");
    this.#leave();
    delete this.#bench.state.drawn;
    this.#bench.local.shows_save = keptFile(SAVE) && true;
    this.#bench.changed();
  };

  fileInUse() {
    return fileInWords("a saved game", this.save);
  }

  /**
   * What a link holds: for a saved game, its seed and its character.
   * @returns {Keys}
   */
  shared() {
    const { create } = this.#bench.state;
    if (!this.save) return this.#bench.state;
    return { create, seed: this.#saved?.seed ?? undefined, fight: this.play.speltOutFight };
  }

  update() {
    const { state, local } = this.#bench;
    const { save } = this;
    this.#exampleNote.hidden = !local.example;
    if (save) return this.#showSave(save.base64);
    this.#saved = undefined;
    this.#identities.set();
    this.play.update();
    if (state.seed) return this.#showSeed(state.seed);
    const request = recoverRequest(state);
    const twice = contradiction(state);
    if (twice) return this.#found.set(card("Identities", {}, noAnswer(twice)));
    if (!request)
      return this.#found.set(card("Identities", {}, hint("Type the title of any scroll.")));
    this.#found.show("rogue.recover", request, (reply) => [
      recoveryCard(reply, this.#catalog, request.titles ?? [], this.#retype),
      this.#firstLevel(reply.count === 1 ? reply.short_seeds[0] : undefined),
    ]);
  }

  #leave() {
    for (const key of ["example", "shows_save", "save_path"]) delete this.#bench.local[key];
  }

  /** @param {string} file_base64 */
  #showSave(file_base64) {
    const { local } = this.#bench;
    const play = () => this.play.update(this.#saved && { file_base64, path: this.#saved.path });
    /** @param {string} save_path */
    const choose = (save_path) =>
      this.#bench.replace(this.#bench.state, `Showing ${save_path}.`, { ...local, save_path });
    if (this.#savedIn !== file_base64) this.#saved = undefined;
    this.#savedIn = file_base64;
    if (!this.#saved) this.#identities.set();
    this.#found.show("rogue.save", { file_base64 }, (reply) => {
      const game = reply.saves.find(({ path }) => path === local.save_path) ?? reply.saves[0];
      this.#saved = game;
      this.#identities.set(game && savedIdentitiesCard(reply, game, this.#catalog));
      play();
      return game ? saveCard(reply, game, choose) : noSaveCard(reply);
    });
    play();
  }

  /** @param {string} seed */
  #showSeed(seed) {
    const unused = recoverRequest(this.#bench.state) && hint("The clues are not used with a seed.");
    this.#found.show("rogue.new-game", { seed }, (reply) => [
      unused,
      seedCard(reply, this.#catalog),
      this.#firstLevel(reply.seed),
    ]);
  }

  /** @param {string} [seed] */
  #firstLevel(seed) {
    if (seed) this.#level.show("rogue.level", { seed }, levelCard);
    else this.#level.set();
    return this.#level.element;
  }

  /** @type {import("./identities.js").Retype} */
  #retype = (observation, title) => {
    const { state, local } = this.#bench;
    /** @type {string[]} */
    const titles = state.titles ?? [];
    /** @type {Keys[]} */
    const scrolls = state.clues.filter((/** @type {Keys} */ clue) => clue.class === "scroll");
    // One title may be a part of another, so the longest that the observation holds is the one.
    const [typed] = [...titles, ...scrolls.map((clue) => clue.look ?? "")]
      .filter((one) => observation.includes(plainTitle(one)))
      .sort((a, b) => b.length - a.length);
    /** @param {string} one */
    const correct = (one) => (one === typed ? title : one);
    const clues = state.clues.map((/** @type {Keys} */ clue) =>
      scrolls.includes(clue) ? { ...clue, look: correct(clue.look) } : clue,
    );
    const corrected = { ...state, titles: state.titles?.map(correct), clues };
    this.#bench.replace(corrected, `The title is now “${title}”.`, local);
  };
}
