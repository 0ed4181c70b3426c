// Draws views sheets with three.js, and posts each as a PNG until the server has had enough.
// It takes the cheapest lit material, and the views of a sheet share one shadow map, as ours do.
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** @typedef {[number, number, number]} Point */
/** @typedef {{name: string, camera: {position: Point, target: Point, lens: number}}} Tile */

const SIDE = 512;
const PAPER = "#f7f1e3";

/** @param {THREE.Object3D} node */
function dress(node) {
  if (node instanceof THREE.Mesh && node.material instanceof THREE.MeshStandardMaterial) {
    const { color, map, vertexColors, alphaTest, side, transparent, depthWrite } = node.material;
    node.material = new THREE.MeshLambertMaterial({ color, map, vertexColors, alphaTest, side, transparent, depthWrite });
    node.castShadow = !transparent;
  }
}

/** @param {THREE.Object3D} model */
function stage(model) {
  model.traverse(dress);
  const { center, radius } = new THREE.Box3().setFromObject(model).getBoundingSphere(new THREE.Sphere());
  const key = new THREE.DirectionalLight("white", 1.6);
  key.position.set(-0.3, 2, 0.6).multiplyScalar(radius).add(center);
  key.target.position.copy(center);
  key.castShadow = true;
  Object.assign(key.shadow.camera, { left: -radius, right: radius, bottom: -radius, top: radius, near: 0, far: 5 * radius });
  const ground = new THREE.Mesh(new THREE.CircleGeometry(radius).rotateX(-Math.PI / 2), new THREE.ShadowMaterial({ opacity: 0.3 }));
  ground.position.set(center.x, 0, center.z);
  ground.receiveShadow = true;
  return new THREE.Scene().add(model, ground, key, key.target, new THREE.AmbientLight("white", 1.9));
}

/** @param {Tile["camera"]} spec */
function cameraOf({ position, target, lens }) {
  const distance = new THREE.Vector3(...position).distanceTo(new THREE.Vector3(...target));
  const camera = new THREE.PerspectiveCamera(lens, 1, distance / 20, distance * 100);
  camera.position.set(...position);
  camera.lookAt(...target);
  return camera;
}

const [gltf, sheet] = await Promise.all([new GLTFLoader().loadAsync("/model"), fetch("/sheet")]);
/** @type {Tile[]} */
const tiles = (await sheet.json()).tiles;
const scene = stage(gltf.scene);
const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(SIDE * tiles.length, SIDE);
renderer.setClearColor(PAPER);
renderer.setScissorTest(true);
renderer.shadowMap.enabled = true;
renderer.shadowMap.autoUpdate = false;

for (let wanted = true; wanted; ) {
  renderer.shadowMap.needsUpdate = true;
  for (const [index, tile] of tiles.entries()) {
    renderer.setViewport(index * SIDE, 0, SIDE, SIDE);
    renderer.setScissor(index * SIDE, 0, SIDE, SIDE);
    renderer.render(scene, cameraOf(tile.camera));
  }
  wanted = (await fetch("/picture", { method: "POST", body: renderer.domElement.toDataURL() })).ok;
}
