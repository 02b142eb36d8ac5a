import { describeRobot, EMPTY_WORLD, type Point, type Scene, type World } from "../../exports/robot.js";
import { element, note, svgElement } from "../dom.js";
import type { Builder } from "./builder.js";
import { drawRobot, drawScene } from "./drawing.js";
import { WALL_TOOL } from "./edits.js";
import { type BoardPosition, Camera, DIRECTIONS, leftTurnsTo, offsetBy } from "./geometry.js";

/** A pointer that moves further than this many pixels drags the view, and does not click. */
const DRAG = 6;
/** A click that is further from a corner than this fraction of a cell is on the corner's side. */
const CORNER_REACH = 0.3;

/** The board is the live drawing of the world. It fills its element, and draws at most once in a frame. */
export class Board {
  readonly element: HTMLElement;
  /** This note says so when only a part of the world is visible. */
  readonly note: HTMLElement = note();
  readonly state: HTMLElement = element("p", { class: "robot-state" });
  scene: Scene = { start: EMPTY_WORLD, goal: {} };
  /** The board reports clicks and keys to this while a world is being built. */
  builder: Builder | undefined;
  private readonly camera = new Camera();
  private readonly under = svgElement("g");
  private readonly over = svgElement("g");
  private readonly robot = svgElement("g", { class: "robot-reeborg" }, ...drawRobot());
  private readonly cursorBox = svgElement("rect", { class: "robot-cursor", fill: "none", rx: 3 });
  private cursor: BoardPosition = { corner: EMPTY_WORLD.robot, side: DIRECTIONS[0] };
  /** The next frame must bring this corner into view. */
  private wanted: Point | undefined;
  private drawn = { view: "", corner: this.cursor.corner, leftTurns: 0 };
  private glide = 0;
  private isDue = false;

  constructor() {
    const picture = svgElement("svg", { "aria-hidden": "true" }, this.under, this.robot, this.over, this.cursorBox);
    this.element = element("div", { class: "robot-board fill", tabindex: 0, role: "application" }, picture);
    this.element.addEventListener("keydown", (event) => this.press(event));
    this.element.addEventListener("contextmenu", (event) => this.builder && event.preventDefault());
    this.listenToPointer();
    new ResizeObserver(() => this.redraw(this.builder ? this.cursor.corner : this.world.robot)).observe(this.element);
    this.build(undefined);
  }

  private get world(): World {
    return this.scene.outcome?.world ?? this.scene.start;
  }

  /** Shows the scene. The robot takes `glide` milliseconds to get to its place. */
  show(scene: Scene, glide = 0): void {
    this.scene = scene;
    this.glide = glide;
    const { robot } = this.world;
    this.state.textContent = describeRobot(robot);
    if (!this.holds(this.cursor.corner)) this.cursor = { ...this.cursor, corner: robot };
    this.redraw(this.builder ? undefined : robot);
  }

  /** Starts or stops building. Without a builder, the arrow keys move the view. */
  build(builder: Builder | undefined): void {
    this.builder = builder;
    this.cursor = { ...this.cursor, corner: this.world.robot };
    this.element.classList.toggle("robot-building", builder !== undefined);
    this.element.setAttribute("aria-label", builder ? "The world being built" : "The robot's world");
    this.element.setAttribute("aria-describedby", builder ? "robot-hint" : "robot-words");
    this.redraw(this.world.robot);
  }

  private redraw(wanted?: Point): void {
    this.wanted = wanted ?? this.wanted;
    if (!this.isDue) requestAnimationFrame(() => this.draw());
    this.isDue = true;
  }

  private draw(): void {
    const { camera, world, element: box } = this;
    this.isDue = false;
    if (box.clientWidth === 0) return;
    camera.fit(world, box.clientWidth, box.clientHeight, this.builder !== undefined);
    if (this.wanted) camera.reveal(this.wanted);
    this.wanted = undefined;
    const { under, over } = drawScene(this.scene, camera);
    this.under.replaceChildren(...under);
    this.over.replaceChildren(...over);
    this.note.textContent = camera.isWhole
      ? ""
      : `This is part of a world of ${world.avenues} by ${world.streets}. Drag it, or use the arrow keys.`;
    box.classList.toggle("robot-in-part", !camera.isWhole);
    this.placeRobot();
    const { x, y } = camera.pixelOf(offsetBy(this.cursor.corner, { x: -0.5, y: 0.5 }));
    const side = camera.shows(this.cursor.corner) ? camera.cell : 0;
    for (const [name, value] of Object.entries({ x, y, width: side, height: side }))
      this.cursorBox.setAttribute(name, String(value));
  }

  /** Turns the robot on from its last angle, so that it never spins back, and jumps where a glide would cross walls. */
  private placeRobot(): void {
    const { camera, drawn } = this;
    const { robot } = this.world;
    const view = JSON.stringify([camera.pixelOf({ x: 0, y: 0 }), camera.cell]);
    const isNear = Math.abs(robot.x - drawn.corner.x) + Math.abs(robot.y - drawn.corner.y) <= 1;
    const leftTurns = drawn.leftTurns + ((leftTurnsTo(robot.heading) + 4 - (drawn.leftTurns % 4)) % 4);
    const { x, y } = camera.pixelOf(robot);
    const { style } = this.robot;
    style.setProperty("--glide", `${isNear && view === drawn.view ? this.glide : 0}ms`);
    style.transform = `translate(${x}px, ${y}px) rotate(${-90 * leftTurns}deg) scale(${camera.cell})`;
    style.visibility = camera.shows(robot) ? "" : "hidden";
    this.drawn = { view, corner: robot, leftTurns };
  }

  private press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { builder, camera, cursor } = this;
    const direction = DIRECTIONS.find(({ key }) => key === event.key);
    if (direction && !builder && !camera.isWhole) camera.moveTo(offsetBy(camera.first, direction));
    else if (!builder) return;
    else if (direction && event.shiftKey) builder.use({ ...cursor, side: direction }, false, WALL_TOOL);
    else if (direction) this.moveCursor(direction, builder);
    else if (event.key === "Enter" || event.key === " ") builder.use(cursor, event.shiftKey);
    else if (event.key === "Delete" || event.key === "Backspace") builder.use(cursor, true);
    else return;
    event.preventDefault();
    this.redraw(builder && this.cursor.corner);
  }

  private moveCursor(side: Point, builder: Builder): void {
    const next = offsetBy(this.cursor.corner, side);
    this.cursor = { corner: this.holds(next) ? next : this.cursor.corner, side };
    builder.announce(this.cursor.corner);
  }

  private positionOf(event: PointerEvent): BoardPosition | undefined {
    const { left, top } = this.element.getBoundingClientRect();
    const place = this.camera.placeOf({ x: event.clientX - left, y: event.clientY - top });
    const corner = { x: Math.round(place.x), y: Math.round(place.y) };
    if (!this.camera.shows(corner)) return undefined;
    const [x, y] = [place.x - corner.x, place.y - corner.y];
    const side = Math.abs(x) >= Math.abs(y) ? { x: Math.sign(x) || 1, y: 0 } : { x: 0, y: Math.sign(y) };
    return { corner, side, isOnSide: Math.max(Math.abs(x), Math.abs(y)) > CORNER_REACH };
  }

  private holds({ x, y }: Point): boolean {
    return x >= 1 && y >= 1 && x <= this.world.avenues && y <= this.world.streets;
  }

  private listenToPointer(): void {
    const { camera, element: box } = this;
    let gesture: { start: PointerEvent; first: Point; position: BoardPosition | undefined } | undefined;
    box.addEventListener("pointerdown", (event) => {
      // The position is found first, because taking the focus commits a typed number, which may resize the world.
      gesture = { start: event, first: camera.first, position: this.positionOf(event) };
      if (this.builder) box.focus({ preventScroll: true });
      box.setPointerCapture(event.pointerId);
    });
    box.addEventListener("pointermove", ({ clientX, clientY, buttons }) => {
      if (!gesture || buttons === 0 || camera.isWhole) return;
      const [x, y] = [gesture.start.clientX - clientX, clientY - gesture.start.clientY];
      if (Math.hypot(x, y) > DRAG) gesture.position = undefined;
      camera.moveTo(offsetBy(gesture.first, { x: x / camera.cell, y: y / camera.cell }));
      this.redraw();
    });
    box.addEventListener("pointerup", (event) => {
      const position = gesture?.position;
      gesture = undefined;
      if (!position || !this.holds(position.corner)) return;
      this.cursor = { corner: position.corner, side: position.side };
      this.builder?.use(position, event.shiftKey || event.button === 2);
      this.redraw();
    });
  }
}
