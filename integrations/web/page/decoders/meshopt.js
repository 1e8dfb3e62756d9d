// meshoptimizer's decoder of buffers, as a script of its own.
import { MeshoptDecoder } from "meshoptimizer/decoder";

export const start = () => MeshoptDecoder.ready.then(() => MeshoptDecoder);
