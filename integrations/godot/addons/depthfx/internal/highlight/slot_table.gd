extends RefCounted
## The texture that tells the shaders each slot's place and style. slots.gdshaderinc reads it.

const Shape := preload("../capture/shape.gd")
const Subject := preload("subject.gd")

const CAPACITY: int = 256
const TEXELS: int = 6
const MAX_REACH: int = 512
const CONTRAST: int = 4
const THROUGH: int = 8

var texture: ImageTexture

var _image: Image = Image.create_empty(TEXELS, CAPACITY, false, Image.FORMAT_RGBAF)
var _default_style: DepthFXStyle = DepthFXStyle.new()


func _init() -> void:
	texture = ImageTexture.create_from_image(_image)


## The pixels by which a subject's line and glow pass its silhouette.
func reach_of(subject: Subject, scale: float) -> int:
	var style: DepthFXStyle = _style_of(subject)
	if style.outline_color.a <= 0.0 and style.outline_hidden_color.a <= 0.0:
		return 0
	return mini(ceili((style.outline_width + style.outline_glow) * scale), MAX_REACH)


func write(subjects: Array[Subject], scale: float) -> void:
	for row: int in subjects.size():
		var style: DepthFXStyle = _style_of(subjects[row])
		var shape: Shape = subjects[row].shape
		var body: Rect2i = shape.body
		var shift: Vector2i = shape.slot.position - body.position
		var flags: int = style.fill_pattern & 3
		flags |= (CONTRAST if style.contrast else 0) | (THROUGH if style.through_subjects else 0)
		var sizes: Color = Color(style.outline_width, style.outline_glow, style.fill_pattern_size)
		sizes *= scale
		_image.set_pixel(0, row, Color(body.position.x, body.position.y, body.end.x, body.end.y))
		_image.set_pixel(1, row, Color(shift.x, shift.y, shape.margin, flags))
		_image.set_pixel(2, row, style.fill_color.srgb_to_linear())
		_image.set_pixel(3, row, style.outline_color.srgb_to_linear())
		_image.set_pixel(4, row, style.outline_hidden_color.srgb_to_linear())
		_image.set_pixel(5, row, Color(sizes.r, sizes.g, maxf(sizes.b, 1.0), style.min_gap))
	texture.update(_image)


func _style_of(subject: Subject) -> DepthFXStyle:
	return subject.style if subject.style else _default_style
