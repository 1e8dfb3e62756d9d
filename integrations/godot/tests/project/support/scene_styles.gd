extends RefCounted
## Reads the styles of the viewer's scene files.

const CHOICES: Dictionary[String, Array] = {
	"pattern": ["solid", "checker", "stripes", "dots"], "edge": ["dithered", "soft", "noisy"]
}
const OF_PATTERN: Dictionary[String, String] = {
	"size": "size", "angle": "angle", "spin": "spin", "scroll": "scroll", "follow": "follows"
}


## tests/run copies examples/gallery.json there.
static func gallery() -> Dictionary:
	var scene: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://scenes/gallery.json"))
	return scene["styles"]


static func read(given: Dictionary) -> DepthFXStyle:
	var style: DepthFXStyle = DepthFXStyle.new()
	for key: String in ["fill_color", "outline_color", "outline_hidden_color"]:
		style.set(key, Color(0, 0, 0, 0))
	for group: String in given:
		if given[group] is not Dictionary:
			_assign(style, group, given[group])
			continue
		for key: String in given[group]:
			var property: String = "%s_pattern_%s" % [group, OF_PATTERN[key]] if key in OF_PATTERN else group + "_" + key
			_assign(style, property, _value_of(key, given[group][key]))
	return style


static func _value_of(key: String, value: Variant) -> Variant:
	if key in CHOICES:
		return CHOICES[key].find(value)
	if value is Array:
		var parts: PackedFloat32Array = value
		return Vector2(parts[0], parts[1])
	return Color.html(str(value)) if value is String else value


static func _assign(style: DepthFXStyle, property: String, value: Variant) -> void:
	if property not in style:
		push_error("a style has no " + property)
	style.set(property, value)
