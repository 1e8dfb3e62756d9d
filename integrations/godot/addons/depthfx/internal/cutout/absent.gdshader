// Keeps a surface that cannot be cut out of a measurement.
shader_type spatial;
render_mode unshaded;

void vertex() {
	POSITION = vec4(0.0, 0.0, 0.0, 1.0);
}
