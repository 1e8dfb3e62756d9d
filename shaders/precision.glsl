// Put before each of the library's shaders on OpenGL ES, where samplers would otherwise return 8 or 16 bits.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp isampler2D;
precision highp usampler2D;
