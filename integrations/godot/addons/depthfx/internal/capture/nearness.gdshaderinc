// A capture holds nearness, which is Godot's own reversed depth, as three bytes of colour. 0 is empty.
const float NEARNESS_CODES = 16777216.0;

vec3 nearness_to_bytes(float nearness) {
	uint code = min(uint(nearness * NEARNESS_CODES + 0.5), 16777215u);
	return vec3(float(code >> 16u), float((code >> 8u) & 255u), float(code & 255u)) / 255.0;
}

float nearness_from_bytes(vec3 bytes) {
	return dot(round(bytes * 255.0), vec3(65536.0, 256.0, 1.0)) / NEARNESS_CODES;
}
