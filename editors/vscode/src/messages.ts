// What the extension and the page in the preview say to each other.

/** The result of `manicule/preview`. */
export interface Page {
  html: string;
  style: string;
  /** The lines within which the cursor can move without the page changing. */
  lines: [number, number];
}

export type ToWebview =
  | { type: "page"; page: Page; line: number }
  | { type: "cursor"; line: number }
  | { type: "busy" }
  | { type: "copy"; html: string };

export type FromWebview =
  | { type: "ready" }
  | { type: "view"; view: string }
  | { type: "reveal"; line: number }
  | { type: "copied"; isDone: boolean };
