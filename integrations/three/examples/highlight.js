// A hero who shows through a wall.
import { DepthFX } from "depthfx/three";
import * as THREE from "three";

import { add, animate, renderer, scene } from "./world.js";

add(new THREE.BoxGeometry(50, 1, 50), "#6f9f4a", 0, -0.5);
add(new THREE.BoxGeometry(2.5, 2, 0.2), "#a89c90", -1.25, 1, 1);
const hero = add(new THREE.TorusKnotGeometry(0.5, 0.18, 96, 12), "#3070d0", 0, 1);

const fx = await DepthFX.create(renderer, scene);
fx.highlight(hero, { outline: { color: "white" }, fill: { color: "orange", pattern: "checker" } });

animate((seconds) => (hero.position.x = -2 * Math.sin(seconds / 2)));
