/** What Streamlit passes to the component. */
export interface Component {
  key: string;
  parentElement: HTMLElement;
  data: Record<"scripts" | "plotly" | "visit" | "module" | "answered" | "content", string>;
  setTriggerValue(name: string, value: unknown): void;
}

export type Words = Record<string, string>;
export type Point = { x: number; y: number };
export type Figure = { data: object[]; layout: object };

/** Something that moves, in the chart's own units. `NaN` in `x` lifts the pen. */
export interface Mark {
  kind: "line" | "dots" | "squares";
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  colour: string;
  size: number;
  opacity?: number;
}

export interface Handle extends Point {
  id: number | string;
  label: string;
  colour: string;
  radius?: number;
  /** Moves up and down only. */
  upright?: boolean;
}

export interface Gestures {
  move?(move: Point & { id: Handle["id"]; gesture: string }): void;
  release?(): void;
  remove?(id: Handle["id"]): void;
  click?(point: Point): void;
  pick?(customdata: unknown): void;
}
