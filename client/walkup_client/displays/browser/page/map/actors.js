// Where each figure is drawn, on its way to where the view says that it is.

import { WAYS, angleTo, same } from "../view/areas.js";
import { TURN } from "./brushes.js";

/** @import { View } from "../view/view.js" */
/** @import { Moment } from "../view/moments.js" */

const STEP_MS = 120, TURN_MS = 55, FADE_MS = 160, LONGEST_GLIDE = 4;
export const PLAYER = 0;
/** Teammates have no ids of their own here. @param {number} seat */
export const idOfSeat = (seat) => -1 - seat;

export class Actor {
  /** The tiles that it has yet to pass. @type {Point[]} */
  path = [];
  angle = Math.PI / 2;
  heading = this.angle;
  /** How far it has walked, for the swing of its stride. */
  walked = 0;
  opacity = 0;
  /** The times until which it waits, and until which it is still shown though it has gone. */
  waitsUntil = 0;
  staysUntil = Infinity;
  hurtAt = -Infinity;
  firedAt = -Infinity;
  /** @type {Wire.Entity | undefined} */
  entity;

  /** @param {string} kind @param {Point} at */
  constructor(kind, at) {
    this.kind = kind;
    /** @type {Point} */
    this.at = [...at];
  }

  /** @param {Point} to */
  walkTo(to) {
    const from = this.path.at(-1) ?? this.at;
    if (same(from, to)) return;
    this.heading = angleTo(from, to);
    if (Math.hypot(to[0] - from[0], to[1] - from[1]) > LONGEST_GLIDE) [this.at, this.path] = [[...to], []];
    else this.path.push(to);
  }

  /** Whether it is still moving. The longer its path, the faster it goes. @param {number} now @param {number} elapsed @param {number} pace */
  advance(now, elapsed, pace) {
    let reach = now < this.waitsUntil ? 0 : pace ? (Math.max(1, this.path.length) * elapsed) / (STEP_MS * pace) : Infinity;
    while (this.path.length && reach > 0) {
      const [x, y] = this.at, [toX, toY] = this.path[0], left = Math.max(Math.abs(toX - x), Math.abs(toY - y));
      const share = Math.min(1, reach / left);
      this.at = share === 1 ? [toX, toY] : [x + (toX - x) * share, y + (toY - y) * share];
      this.walked += left * share;
      reach -= left;
      if (share === 1) this.path.shift();
    }
    const turn = ((((this.heading - this.angle + Math.PI) % TURN) + TURN) % TURN) - Math.PI;
    const isFacing = !pace || Math.abs(turn) < 0.03 || !this.opacity;
    this.angle = isFacing ? this.heading : this.angle + turn * (1 - Math.exp(-elapsed / (TURN_MS * pace)));
    const isGoing = now >= this.staysUntil, fade = pace ? elapsed / (FADE_MS * pace) : 1;
    this.opacity = Math.max(0, Math.min(1, this.opacity + (isGoing ? -fade : fade)));
    return this.path.length > 0 || !isFacing || (this.staysUntil < Infinity ? this.opacity > 0 : this.opacity < 1);
  }
}

export class Actors {
  /** @type {Map<number, Actor>} */
  all = new Map();

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.follow([], 0);
    for (const actor of this.all.values()) [actor.opacity, actor.angle] = [1, actor.heading];
  }

  /** Catches up with a frame that the view already holds. @param {Moment[]} moments @param {number} now */
  follow(moments, now) {
    const { view, all } = this, { player } = view.catalogue;
    for (const actor of all.values()) actor.waitsUntil = 0;
    /** @type {Set<Actor>} */
    const present = new Set([this.#place(PLAYER, player, view.at)]);
    for (const { event, delay } of moments) this.#play(event, now + delay);
    for (const mate of view.teammates) present.add(this.#place(idOfSeat(mate.seat), player, mate.at));
    for (const entity of view.havingRole("enemy", "hostage")) {
      const actor = this.#place(entity.id, entity.kind, entity.at);
      if (entity.facing && entity.facing in WAYS) actor.heading = angleTo([0, 0], WAYS[entity.facing]);
      if (entity.intent?.odds) actor.heading = angleTo(entity.at, view.at);
      actor.entity = entity;
      present.add(actor);
    }
    for (const actor of all.values()) {
      if (present.has(actor)) actor.staysUntil = Infinity;
      else if (actor.staysUntil === Infinity) actor.staysUntil = now;
    }
  }

  /** @param {number} id @param {string} kind @param {Point} at */
  #place(id, kind, at) {
    const actor = this.all.get(id) ?? new Actor(kind, at);
    this.all.set(id, Object.assign(actor, { kind }));
    actor.walkTo(at);
    return actor;
  }

  /** @param {GameEvent} event @param {number} time */
  #play(event, time) {
    const actor = "id" in event && typeof event.id === "number" ? this.all.get(event.id) : undefined;
    if (event.type === "stepped" && event.to && this.view.catalogue.kinds[event.kind]?.role === "enemy") {
      if (actor && !actor.path.length) actor.waitsUntil = time;
      this.#place(event.id, event.kind, event.to);
    } else if (event.type === "hurt" && actor) actor.hurtAt = time;
    else if (event.type === "fell" && actor) actor.staysUntil = time;
    else if (event.type === "shot") {
      const shooter = this.standingAt(event.source);
      if (shooter) [shooter.heading, shooter.firedAt] = [angleTo(event.source, event.to), time];
    }
  }

  /** @param {Point} at */
  standingAt(at) {
    return [...this.all.values()].find((one) => same(one.path.at(-1) ?? one.at, at));
  }

  /** The player turns to their target. @param {Point | undefined} at */
  watch(at) {
    const player = this.all.get(PLAYER);
    if (player && at) player.heading = angleTo(this.view.at, at);
  }

  /** Whether any is still moving. @param {number} now @param {number} elapsed @param {number} pace */
  advance(now, elapsed, pace) {
    let isMoving = false;
    for (const [id, actor] of this.all) {
      isMoving = actor.advance(now, elapsed, pace) || isMoving;
      if (now >= actor.staysUntil && !actor.opacity) this.all.delete(id);
    }
    return isMoving;
  }
}
