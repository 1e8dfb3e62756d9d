// Undoes the tone mapping that tone_curve.gd describes.
uniform vec3 tone_over;
uniform vec3 tone_under;
uniform vec3 tone_toe; // where it ends, and the two numbers of its power curve
uniform mat3 tone_from_shown;
uniform mat3 tone_to_light;

// The light that is shown as this colour, or as near to it as the curve allows.
vec3 light_for(vec3 shown) {
	vec3 mapped = clamp(tone_from_shown * shown, 0.0, 1.0);
	vec3 above = max(mapped - tone_toe.x, 0.0);
	vec3 a = tone_over.x - above * tone_under.x;
	vec3 b = tone_over.y - above * tone_under.y;
	vec3 c = above * tone_under.z - tone_over.z;
	vec3 light = tone_toe.x + 2.0 * c / max(b + sqrt(max(b * b + 4.0 * a * c, 0.0)), 1e-6);
	if (tone_toe.x > 0.0) {
		vec3 low = min(mapped, tone_toe.x);
		light += pow(tone_toe.y * low / (1.0 - low) + 1e-9, vec3(tone_toe.z)) - tone_toe.x;
	}
	return max(tone_to_light * light, 0.0);
}
