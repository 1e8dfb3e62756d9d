// Empties the layer round each slot, which costs less than a clear while subjects are few and far apart.
out uint o_code;

void main() {
    o_code = 0u;
    gl_FragDepth = 0.0;
}
