// Each way to outline groups of objects, with 4x MSAA, and lines round hidden parts too.
import { DepthFX } from "depthfx/three";
import * as PMNDRS from "postprocessing";
import * as THREE from "three";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { OutlinePass } from "three/addons/postprocessing/OutlinePass.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";

/** @type {Record<string, (view: View, groups: Group[]) => Promise<{draw(): void, dispose(): void}>>} */
export const methods = {
  async none({ renderer, scene, camera }) {
    return { draw: () => renderer.render(scene, camera), dispose() {} };
  },

  async depthfx({ renderer, scene, camera }, groups) {
    const fx = await DepthFX.create(renderer, scene);
    for (const { color, objects } of groups) {
      objects.forEach((object) => fx.highlight(object, { outline: { color, hidden_color: color } }));
    }
    return { draw: () => renderer.render(scene, camera), dispose: () => fx.dispose() };
  },

  async OutlinePass({ renderer, scene, camera }, groups) {
    const size = renderer.getDrawingBufferSize(new THREE.Vector2());
    const composer = new EffectComposer(renderer, new THREE.WebGLRenderTarget(size.x, size.y, { samples: 4 }));
    composer.addPass(new RenderPass(scene, camera));
    for (const { color, objects } of groups) {
      const pass = new OutlinePass(size, scene, camera, objects);
      pass.hiddenEdgeColor.copy(pass.visibleEdgeColor.set(color));
      composer.addPass(pass);
    }
    composer.addPass(new OutputPass());
    return { draw: () => composer.render(), dispose: () => [...composer.passes, composer].forEach((p) => p.dispose()) };
  },

  async OutlineEffect({ renderer, scene, camera }, groups) {
    const composer = new PMNDRS.EffectComposer(renderer, { multisampling: 4 });
    const effects = groups.map(({ color, objects }, index) => {
      const effect = new PMNDRS.OutlineEffect(scene, camera, { visibleEdgeColor: color, hiddenEdgeColor: color });
      effect.edgeStrength = 3;
      effect.selection.layer = 1 + index;
      effect.selection.set(objects);
      return effect;
    });
    composer.addPass(new PMNDRS.RenderPass(scene, camera));
    composer.addPass(new PMNDRS.EffectPass(camera, ...effects));
    const dispose = () => {
      effects.forEach((effect) => effect.selection.clear());
      composer.dispose();
      renderer.autoClear = true;
    };
    return { draw: () => composer.render(), dispose };
  },
};

/** @typedef {{renderer: THREE.WebGLRenderer, scene: THREE.Scene, camera: THREE.Camera}} View */
/** @typedef {{color: number, objects: THREE.Object3D[]}} Group */
