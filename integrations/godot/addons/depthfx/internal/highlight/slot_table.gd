extends RefCounted
## The texture that tells the shaders each slot's place and style. slots.gdshaderinc reads it.

const Constants := preload("../generated/addon_constants.gd")
const Shape := preload("../capture/shape.gd")
const Subject := preload("subject.gd")

const CAPACITY: int = Constants.SLOT_CAPACITY
## Less than OFFSET_BIAS of slots.gdshaderinc.
const LONGEST_REACH: int = 512

var texture: ImageTexture

var _image: Image = Image.create_empty(Constants.SLOT_TEXELS, CAPACITY, false, Image.FORMAT_RGBAF)
var _default_style: DepthFXStyle = DepthFXStyle.new()


func _init() -> void:
	texture = ImageTexture.create_from_image(_image)


## The pixels by which a subject's line and glow pass its silhouette.
func reach_of(subject: Subject, scale: float) -> int:
	var style: DepthFXStyle = _style_of(subject)
	if style.outline_color.a <= 0.0 and style.outline_hidden_color.a <= 0.0:
		return 0
	return mini(ceili((style.outline_width + style.outline_glow) * scale), LONGEST_REACH)


func write(subjects: Array[Subject], scale: float) -> void:
	for row: int in subjects.size():
		var style: DepthFXStyle = _style_of(subjects[row])
		var shape: Shape = subjects[row].shape
		var body: Rect2i = shape.body
		var shift: Vector2i = shape.slot.position - body.position
		var flags: int = style.fill_pattern & Constants.SLOT_PATTERN
		flags |= Constants.SLOT_CONTRAST if style.contrast else 0
		flags |= Constants.SLOT_THROUGH if style.through_subjects else 0
		var sizes: Color = Color(style.outline_width, style.outline_glow, style.fill_pattern_size)
		sizes *= scale
		_image.set_pixel(Constants.TEXEL_BODY, row, Color(body.position.x, body.position.y, body.end.x, body.end.y))
		_image.set_pixel(Constants.TEXEL_PLACE, row, Color(shift.x, shift.y, shape.margin, flags))
		_image.set_pixel(Constants.TEXEL_FILL, row, style.fill_color.srgb_to_linear())
		_image.set_pixel(Constants.TEXEL_OUTLINE, row, style.outline_color.srgb_to_linear())
		_image.set_pixel(Constants.TEXEL_HIDDEN_OUTLINE, row, style.outline_hidden_color.srgb_to_linear())
		_image.set_pixel(Constants.TEXEL_SIZES, row, Color(sizes.r, sizes.g, maxf(sizes.b, 1.0), style.min_gap))
	texture.update(_image)


func _style_of(subject: Subject) -> DepthFXStyle:
	return subject.style if subject.style else _default_style
