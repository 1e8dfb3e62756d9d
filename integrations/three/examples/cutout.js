// A wall that opens where it hides the hero, and lets clicks through.
import { DepthFX } from "depthfx/three";
import { Cutouts } from "depthfx/three/cutout.js";
import * as THREE from "three";

import { add, animate, camera, renderer, scene } from "./world.js";

add(new THREE.BoxGeometry(50, 1, 50), "#6f9f4a", 0, -0.5);
add(new THREE.BoxGeometry(0.6, 0.6, 0.6), "#9c5c2c", 0.8, 0.3, -1.8);
const wall = add(new THREE.BoxGeometry(4, 2.6, 0.4), "#a89c90", 0, 1.3, 0.6);
const hero = add(new THREE.CapsuleGeometry(0.25, 0.7, 8, 24), "#3070d0", 0, 0.6, -1);

const fx = await DepthFX.create(renderer, scene);
const cutouts = await Cutouts.create(fx);
cutouts.add(wall);
fx.highlight(hero, { cutout: { radius: 1.2, edge: "noisy", rim_color: "orange" }, fill: { color: "#ffffff60" } });

const raycaster = new THREE.Raycaster();
renderer.domElement.onclick = ({ x, y }) => {
  raycaster.setFromCamera(new THREE.Vector2((2 * x) / innerWidth - 1, 1 - (2 * y) / innerHeight), camera);
  const [hit] = cutouts.filter(raycaster.intersectObject(scene));
  if (hit?.object === hero) {
    fx.flash(hero, { color: "red" });
  }
};

animate((seconds) => (hero.position.x = 3.5 * Math.sin(seconds / 3)));
