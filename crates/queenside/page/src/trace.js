// The page that `queenside trace` writes: one player, for the recording in its `main` element.

import { keepStepInAddress } from "./address.js";
import { byId } from "./dom.js";
import { watch } from "./watch.js";

const root = byId("trace");
const { size, search = "", steps = "", complete, outOfSteps } = root.dataset;
const watching = watch(root, {
  title: document.title,
  size: Number(size),
  search,
  steps,
  isComplete: complete === "true",
  isOutOfSteps: outOfSteps === "true",
});
keepStepInAddress(watching);
