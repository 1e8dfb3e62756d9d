// The one clip that a model plays.
import { demand, demandAtMost, numbersOf } from "./file.js";

/** @import { Animation, Node } from "@gltf-transform/core" */

/** These two are in the order of the enums in viewer/model/model.h. */
const TARGETS = ["translation", "rotation", "scale", "weights"];
const CURVES = ["LINEAR", "STEP", "CUBICSPLINE"];
const WIDTHS = [3, 4, 3, 1];
/** Tracks can share their keys in a file, and each gets a copy. */
const MOST_KEYS = 5_000_000;

/**
 * A walk, or else a run, or else the first. The shortest name is the plainest: "Walk" before "Walk_Backwards".
 * @param {Animation[]} clips
 */
function choose(clips) {
  const plainest = [...clips].sort((a, b) => String(a.getName()).length - String(b.getName()).length);
  const gait = [/walk/i, /run/i].flatMap((word) => plainest.filter((clip) => word.test(clip.getName())))[0];
  return { clip: /** @type {Animation | undefined} */ (gait ?? clips[0]), hasGait: Boolean(gait) };
}

/**
 * @param {Animation[]} clips
 * @param {Map<Node | null, number>} places of the scene's nodes among the model's
 */
export function readClip(clips, places) {
  const { clip, hasGait } = choose(clips);
  const channels = clip?.listChannels() ?? [];
  const keys = channels.reduce((sum, channel) => sum + (channel.getSampler()?.getOutput()?.getCount() ?? 0), 0);
  demandAtMost(keys, MOST_KEYS, "keys in a clip");
  const tracks = channels.flatMap((channel) => {
    const [node, target] = [places.get(channel.getTargetNode()), TARGETS.indexOf(channel.getTargetPath() ?? "")];
    if (node === undefined || target < 0) {
      return [];
    }
    const sampler = channel.getSampler();
    const [input, output] = [sampler?.getInput(), sampler?.getOutput()];
    const curve = Math.max(CURVES.indexOf(sampler?.getInterpolation() ?? ""), 0);
    const rows = (input?.getCount() ?? 0) * (CURVES[curve] === "CUBICSPLINE" ? 3 : 1);
    demand(input && output && rows > 0, "it is damaged: a clip has no keys. Export it again.");
    const width = TARGETS[target] === "weights" ? Math.max(Math.floor(output.getCount() / rows), 1) : WIDTHS[target];
    const values = numbersOf(output, (rows * width) / WIDTHS[target], WIDTHS[target]);
    return { node, target, curve, width, times: numbersOf(input, input.getCount(), 1), values };
  });
  return { tracks, hasGait };
}
