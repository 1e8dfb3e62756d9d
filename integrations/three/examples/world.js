// What every three.js page has. Nothing here is depthfx's.
import * as THREE from "three";

export const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setPixelRatio(devicePixelRatio);
renderer.setSize(innerWidth, innerHeight);
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);

export const camera = new THREE.PerspectiveCamera(40, innerWidth / innerHeight, 0.1, 100);
camera.position.set(0, 3.5, 6);
camera.lookAt(0, 0.3, 0);

const sun = new THREE.DirectionalLight("#fff0d8", 2.6);
sun.position.set(-5, 5, 2);
sun.castShadow = true;

export const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight("#b4ccf0", "#706858", 1.4));
scene.background = new THREE.Color("#9cc0e4");
scene.fog = new THREE.Fog("#9cc0e4", 10, 25);

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {string} color
 */
export function add(geometry, color, x = 0, y = 0, z = 0) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color }));
  mesh.position.set(x, y, z);
  mesh.castShadow = mesh.receiveShadow = true;
  scene.add(mesh);
  return mesh;
}

/** @param {(seconds: number) => void} step runs before each frame */
export function animate(step) {
  let start = 0;
  renderer.setAnimationLoop((now) => {
    step((now - (start ||= now)) / 1000);
    renderer.render(scene, camera);
  });
}
