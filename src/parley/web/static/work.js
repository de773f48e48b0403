// Actions and moves that are under way. Until they end, the forms on the screen are out of date.

import { markBusy } from "./dom.js";

const underWay = new Set();
let setbacks = 0;

export const isBusy = () => underWay.size > 0;

export async function busyWith(work) {
  underWay.add(work);
  markBusy(document.body, true);
  try {
    await work;
  } finally {
    underWay.delete(work);
    markBusy(document.body, isBusy());
  }
}

export async function idle() {
  while (isBusy()) await Promise.allSettled(underWay);
}

// A refusal, a silence or a question: keys typed ahead of it did not expect it.
export function noteSetback() {
  setbacks += 1;
}

export const countSetbacks = () => setbacks;
