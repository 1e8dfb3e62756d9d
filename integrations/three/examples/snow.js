// A ball that ploughs a track.
import { DepthFX } from "depthfx/three";
import { Ground } from "depthfx/three/ground.js";
import * as THREE from "three";

import { add, animate, renderer, scene } from "./world.js";

const floor = add(new THREE.PlaneGeometry(50, 50).rotateX(-Math.PI / 2), "#50483c");
const ball = add(new THREE.SphereGeometry(0.4), "#e04030");

const fx = await DepthFX.create(renderer, scene);
const ground = await Ground.create(fx, floor, { preset: "snow", depth: 0.25, refill: 0.005 });
ground.press(ball);

animate((seconds) => ball.position.set(2 * Math.sin(seconds / 2), 0.45, Math.sin(seconds)));
