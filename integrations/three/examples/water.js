// Foam round an island and a buoy.
import { DepthFX } from "depthfx/three";
import { Overlap } from "depthfx/three/overlap.js";
import * as THREE from "three";

import { add, animate, renderer, scene } from "./world.js";

add(new THREE.SphereGeometry(4, 64, 32).scale(1, 0.5, 1), "#d8c090", -1.2, -1.75, -0.5);
const buoy = add(new THREE.CapsuleGeometry(0.3, 0.8, 8, 24), "#e04030", 2, 0, 1);
const sea = add(new THREE.PlaneGeometry(50, 50).rotateX(-Math.PI / 2), "white");
sea.castShadow = false;

const fx = await DepthFX.create(renderer, scene);
const overlap = await Overlap.create(fx);
overlap.apply(sea.material, { preset: "water", distance: 0.4 });

animate((seconds) => (buoy.position.y = 0.15 * Math.sin(2 * seconds)));
