// React Three Fiber: a cube that shows through a wall, until it is clicked.
import { Canvas, useThree } from "@react-three/fiber";
import { DepthFX } from "depthfx/three";
import { StrictMode, useEffect, useRef, useState } from "react";
import { createRoot } from "react-dom/client";

/** Once for a canvas. */
function useDepthFX() {
  const { gl, scene } = useThree();
  const [fx, setFx] = useState(/** @type {DepthFX | null} */ (null));
  useEffect(() => {
    let isWanted = true;
    const made = DepthFX.create(gl, scene);
    made.then((fx) => isWanted && setFx(fx));
    return () => {
      isWanted = false;
      setFx(null);
      made.then((fx) => fx.dispose());
    };
  }, [gl, scene]);
  return fx;
}

/** @param {{fx: DepthFX | null, style?: import("depthfx/three").Style, children: React.ReactNode}} props */
function Highlight({ fx, style, children }) {
  const group = useRef(null);
  useEffect(() => {
    const object = group.current;
    if (fx && style && object) {
      fx.highlight(object, style);
      return () => fx.unhighlight(object);
    }
  }, [fx, style]);
  return <group ref={group}>{children}</group>;
}

const HERO = { outline: { color: "white" }, fill: { color: "orange" } };

function Level() {
  const fx = useDepthFX();
  const [isMarked, setMarked] = useState(true);
  return (
    <>
      <mesh position={[-2, 0, 2]}>
        <planeGeometry args={[4, 4]} />
        <meshBasicMaterial color="gray" />
      </mesh>
      <Highlight fx={fx} style={isMarked ? HERO : undefined}>
        <mesh onClick={() => setMarked(!isMarked)}>
          <boxGeometry args={[2, 2, 2]} />
          <meshBasicMaterial color="blue" />
        </mesh>
      </Highlight>
    </>
  );
}

createRoot(document.body.appendChild(document.createElement("main"))).render(
  <StrictMode>
    <Canvas style={{ height: "100vh" }}>
      <Level />
    </Canvas>
  </StrictMode>,
);
