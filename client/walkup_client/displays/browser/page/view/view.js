// What the seat knows: a snapshot and its frames, added up as the protocol says.

import { Tiles, same } from "./areas.js";
import { checksum } from "./checksum.js";

/** @typedef {{ at: Point, was: Wire.Terrain }} ChangedTile */

export class View {
  /** @type {Wire.Place} */
  place = { floor: 0, floors: 0, zone: "", width: 0, height: 0 };
  /** @type {Point} */
  at = [0, 0];
  tiles = new Uint8Array();
  sight = new Tiles();
  /** @type {Map<string, Tiles>} */
  layers = new Map();
  /** @type {Map<number, Wire.Entity>} */
  entities = new Map();
  /** @type {Wire.Vitals} */
  vitals = { health: 0, max_health: 0, stats: {} };
  /** @type {Wire.Kit | null} */
  kit = null;
  /** @type {Wire.Tally} */
  tally = {};
  /** @type {Wire.Crew | null} */
  crew = null;
  /** @type {Wire.Summary | null} */
  summary = null;
  order = "";
  seq = 0;
  /** How many checksums it has matched, and whether it has failed one. */
  matched = 0;
  hasDrifted = false;

  /** @param {Wire.Catalogue} catalogue @param {Wire.Snapshot} snapshot */
  constructor(catalogue, snapshot) {
    this.catalogue = catalogue;
    this.run = snapshot.run;
    this.apply(snapshot);
  }

  /** @param {Wire.Snapshot | Wire.Frame} changes @returns {ChangedTile[]} */
  apply(changes) {
    if (changes.place) {
      this.place = changes.place;
      this.tiles = new Uint8Array(this.place.width * this.place.height);
      [this.entities, this.layers] = [new Map(), new Map()];
    }
    const changed = (changes.tiles ?? []).flatMap((strip) => this.#lay(strip));
    if (changes.sight) this.sight = Tiles.of(changes.sight);
    for (const [name, area] of Object.entries(changes.layers ?? {})) {
      if (area[2].length) this.layers.set(name, Tiles.of(area));
      else this.layers.delete(name);
    }
    for (const id of changes.gone ?? []) this.entities.delete(id);
    for (const entity of changes.entities ?? []) this.entities.set(entity.id, entity);
    this.at = changes.at ?? this.at;
    this.vitals = changes.vitals ?? this.vitals;
    this.kit = changes.kit ?? this.kit;
    this.tally = changes.tally ?? this.tally;
    this.crew = changes.crew ?? this.crew;
    this.summary = changes.summary ?? this.summary;
    this.order = changes.order ?? this.order;
    this.seq = changes.seq;
    if (changes.checksum === checksum(this.tiles, this.at, this.entities.values())) this.matched++;
    else this.hasDrifted = true;
    return changed;
  }

  /** @param {Wire.Strip} strip @returns {ChangedTile[]} */
  #lay([left, y, numbers]) {
    const changed = numbers.map((_, offset) => ({
      at: /** @type {Point} */ ([left + offset, y]),
      was: this.terrain(left + offset, y),
    }));
    this.tiles.set(numbers, y * this.place.width + left);
    return changed.filter(({ at, was }) => was !== this.terrain(...at));
  }

  /** @param {number} x @param {number} y */
  holds(x, y) {
    return x >= 0 && y >= 0 && x < this.place.width && y < this.place.height;
  }

  /** A tile's place in the catalogue. It is 0 if the tile has not been seen. @param {number} x @param {number} y */
  number(x, y) {
    return this.holds(x, y) ? this.tiles[y * this.place.width + x] : 0;
  }

  /** @param {number} x @param {number} y */
  terrain(x, y) {
    return this.catalogue.terrain[this.number(x, y)];
  }

  /** @param {number} index @returns {Point} */
  #tileOf(index) {
    return [index % this.place.width, Math.floor(index / this.place.width)];
  }

  /** The known stairs that lead on. */
  waysOn() {
    const { onward } = this.place, numbers = this.catalogue.terrain.flatMap((one, number) => (onward && one.stairs === onward ? [number] : []));
    return numbers.map((one) => this.tiles.indexOf(one)).filter((index) => index >= 0).map((index) => this.#tileOf(index));
  }

  /** Two corners of the box round all that has been seen. @returns {Point[]} */
  extent() {
    let [left, top, right, bottom] = [...this.at, ...this.at];
    this.tiles.forEach((number, index) => {
      if (!number) return;
      const [x, y] = this.#tileOf(index);
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
    });
    return [[left, top], [right, bottom]];
  }

  /** @param {Wire.Entity} entity */
  roleOf(entity) {
    return this.catalogue.kinds[entity.kind].role;
  }

  /** @param {string[]} roles */
  havingRole(...roles) {
    return [...this.entities.values()].filter((one) => roles.includes(this.roleOf(one)));
  }

  /** @param {Point} at */
  enemyAt(at) {
    return this.havingRole("enemy").find((one) => same(one.at, at));
  }

  /** The kind of the gun in the player's hand, or else of whatever else they fight with. */
  get weapon() {
    const worn = this.kit?.worn ?? {};
    const blade = () => Object.values(worn).find((one) => this.catalogue.kinds[one.kind].stats?.attack);
    return (worn[this.kit?.in_hand ?? ""] ?? blade())?.kind ?? "";
  }

  /** Those of the party, other than the viewer, who can be shown on this floor. */
  get teammates() {
    const { crew, place } = this;
    const others = crew?.mates.filter((one) => one.seat !== crew.seat && one.seat !== crew.eyes) ?? [];
    return others.filter((one) => one.floor === place.floor && one.state !== "sheltered");
  }
}
