extends RefCounted
## The texture that tells the shaders each slot's place and style. slots.gdshaderinc reads it.

const Constants := preload("../generated/addon_constants.gd")
const Entry := preload("entry.gd")
const Floats := preload("../floats.gd")
const Layers := preload("../ground/layers.gd")
const Lens := preload("../capture/lens.gd")
const Shape := preload("../capture/shape.gd")
const Subject := preload("subject.gd")

## Less than OFFSET_BIAS of slots.gdshaderinc.
const LONGEST_REACH: int = 512
## How far an edge may lie beyond the centre of the silhouette's last pixel, more than half a pixel.
const EDGE_SLACK: float = 0.45
## The metres by which contact.glsl judges what is near, for a style with no least gap.
const CONTACT_SCALE: float = 0.1

var texture: ImageTexture = ImageTexture.new()
## SLOT_PLAIN and SLOT_GLOWING, for the kinds of style in it.
var kinds: int = 0

var _texels: PackedColorArray = []
var _rows: int = 0
var _default_style: DepthFXStyle = DepthFXStyle.new()
var _changed: bool = false


func _init() -> void:
	resize(1)
	upload()


## Every row must then be written again.
func resize(count: int) -> void:
	_rows = nearest_po2(maxi(count, 1))
	_texels.resize(_rows * Constants.SLOT_TEXELS)
	_changed = true
	kinds = 0


## The pixels by which a subject's marks pass its silhouette: 1 for the soft edge of a fill alone.
func reach_of(subject: Subject, scale: float) -> int:
	var style: DepthFXStyle = _style_of(subject)
	if style.outline_color.a <= 0.0 and style.outline_hidden_color.a <= 0.0:
		return 1
	return clampi(ceili((style.outline_width + style.outline_glow) * scale + EDGE_SLACK), 2, LONGEST_REACH)


func write(entry: Entry, lens: Lens, scale: float) -> void:
	var first: int = entry.row * Constants.SLOT_TEXELS
	var shape: Shape = entry.shape
	var before: PackedColorArray = _texels.slice(first, first + Constants.SLOT_TEXELS)
	if shape.slot.has_area():
		var body: Rect2i = shape.body
		var shift: Vector2i = shape.slot.position - body.position
		var flags: int = _write_style(first, entry.subject, shape.opacity, scale)
		_texels[first + Constants.TEXEL_BODY] = Color(body.position.x, body.position.y, body.end.x, body.end.y)
		_texels[first + Constants.TEXEL_PLACE] = Color(shift.x, shift.y, shape.margin, flags)
		_write_stance(first, shape, lens)
	else:
		_texels[first + Constants.TEXEL_BODY] = Color(-1e5, -1e5, -1e5, -1e5)
	_changed = _changed or before != _texels.slice(first, first + Constants.SLOT_TEXELS)


func upload() -> void:
	if not _changed:
		return
	_changed = false
	var image: Image = Floats.image(Vector2i(Constants.SLOT_TEXELS, _rows), _texels.to_byte_array())
	if texture.get_height() == _rows:
		texture.update(image)
	else:
		texture.set_image(image)


func _style_of(subject: Subject) -> DepthFXStyle:
	return subject.style if subject.style else _default_style


## Returns the slot's flags.
func _write_style(first: int, subject: Subject, fade: float, scale: float) -> int:
	var style: DepthFXStyle = _style_of(subject)
	var at: int = first + Constants.TEXEL_FILL
	var kind: int = Constants.SLOT_PLAIN
	for own: Color in [style.fill_color, style.outline_color, style.outline_hidden_color]:
		var color: Color = Color(own.lerp(subject.color, subject.color.a), own.a * subject.opacity * fade)
		if color.v > 1.001 and color.a > 0.0:
			kind = Constants.SLOT_GLOWING
		_texels[at] = color.srgb_to_linear()
		at += 1
	kinds |= kind
	_texels[first + Constants.TEXEL_SIZES] = Color(
		style.outline_width * scale,
		style.outline_glow * scale,
		maxf(style.fill_pattern_size * scale, 1.0),
		maxf(style.min_gap, 1e-6) if style.min_gap >= 0.0 else -CONTACT_SCALE
	)
	var flags: int = kind | style.fill_pattern & Constants.SLOT_PATTERN
	flags |= Constants.SLOT_CONTRAST if style.contrast else 0
	return flags | (Constants.SLOT_THROUGH if style.through_subjects else 0)


func _write_stance(first: int, shape: Shape, lens: Lens) -> void:
	var box: AABB = shape.get_world_bounds()
	var front: float = lens.nearness_at(-shape.bounds.end.z - 0.1 * shape.bounds.get_longest_axis_size())
	_texels[first + Constants.TEXEL_LIMITS] = Color(box.end.y - lens.transform.origin.y, front, 0, 0)
	var wading: Color = Color(0, 0, 0, 1)
	var level: Plane = Layers.level_round(lens.world, box)
	if level.normal != Vector3.ZERO:
		level = lens.to_view * level
		wading = Color(level.x, level.y, level.z, -level.d)
	_texels[first + Constants.TEXEL_WADING] = wading
