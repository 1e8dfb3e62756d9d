// Each returns a function that draws a frame.
import * as PMNDRS from "postprocessing";
import * as THREE from "three";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";

import { HEIGHT, WIDTH } from "./studio.js";
import { afterwards } from "./testing.js";

export function composeWithThrees({ renderer, scene, camera }, samples, mapsTones = true) {
  const target = samples
    ? new THREE.WebGLRenderTarget(WIDTH, HEIGHT, { samples, type: THREE.HalfFloatType })
    : undefined;
  const composer = new EffectComposer(renderer, target);
  composer.addPass(new RenderPass(scene, camera));
  composer.addPass(new OutputPass());
  renderer.toneMapping = mapsTones ? THREE.ACESFilmicToneMapping : THREE.NoToneMapping;
  afterwards(() => composer.dispose());
  return () => composer.render();
}

export function composeWithPmndrs({ renderer, scene, camera }, multisampling, mapsTones = true) {
  const composer = new PMNDRS.EffectComposer(renderer, { multisampling, frameBufferType: THREE.HalfFloatType });
  composer.addPass(new PMNDRS.RenderPass(scene, camera));
  composer.addPass(
    new PMNDRS.EffectPass(camera, mapsTones ? new PMNDRS.ToneMappingEffect() : new PMNDRS.BrightnessContrastEffect()),
  );
  afterwards(() => composer.dispose());
  return () => composer.render();
}
