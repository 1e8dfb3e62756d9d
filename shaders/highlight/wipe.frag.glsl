// Empties the layer round each slot, which costs less than a clear while subjects cover little of the screen.
out uint o_code;

void main() {
    o_code = 0u;
    gl_FragDepth = 0.0;
}
