@tool
extends "table.gd"
## Tells the shaders how each subject looks. A subject has one record, and a crowd one for each style.

const Subject := preload("subject.gd")

## Less than OFFSET_BIAS of slots.gdshaderinc.
const LONGEST_REACH: int = 512
## How far an edge may lie beyond the centre of the silhouette's last pixel, more than half a pixel.
const EDGE_SLACK: float = 0.45
## The metres by which contact.glsl judges what is near, for a style with no least gap.
const CONTACT_SCALE: float = 0.1

## By record: the pixels by which its marks pass the silhouette, 1 for the soft edge of a fill alone;
## and TRAIT_PLAIN or TRAIT_GLOWING. Both are 0 for one that is not in use.
var _reaches: PackedInt32Array = []
var _kinds: PackedInt32Array = []
var _default_style: DepthFXStyle = DepthFXStyle.new()


func _init() -> void:
	super(Constants.STYLE_TEXELS)


func clear() -> void:
	_reaches.clear()
	_kinds.clear()


## Returns the first of `count` new records.
func add(count: int) -> int:
	var first: int = _kinds.size()
	_reaches.resize(first + count)
	_kinds.resize(first + count)
	resize(first + count)
	return first


## TRAIT_PLAIN and TRAIT_GLOWING, for the kinds of style in it.
func get_kinds() -> int:
	var plain: int = Constants.TRAIT_PLAIN if _kinds.has(Constants.TRAIT_PLAIN) else 0
	return plain | (Constants.TRAIT_GLOWING if _kinds.has(Constants.TRAIT_GLOWING) else 0)


func longest_reach(first: int, count: int) -> int:
	return Array(_reaches.slice(first, first + count)).max()


func erase(record: int) -> void:
	_reaches[record] = 0
	_kinds[record] = 0


## `scale` is one pixel of the style, in those of the 3D.
func write(record: int, chosen: DepthFXStyle, subject: Subject, scale: float) -> void:
	var style: DepthFXStyle = chosen if chosen else _default_style
	var first: int = record * Constants.STYLE_TEXELS
	var at: int = first + Constants.TEXEL_FILL
	var kind: int = Constants.TRAIT_PLAIN
	for own: Color in [style.fill_color, style.outline_color, style.outline_hidden_color]:
		var color: Color = Color(own.lerp(subject.color, subject.color.a), own.a * subject.opacity)
		if color.v > 1.001 and color.a > 0.0:
			kind = Constants.TRAIT_GLOWING
		_texels[at] = color.srgb_to_linear()
		at += 1
	_texels[first + Constants.TEXEL_SIZES] = Color(
		style.outline_width * scale,
		style.outline_glow * scale,
		maxf(style.fill_pattern_size * scale, 1.0),
		maxf(style.min_gap, 1e-6) if style.min_gap >= 0.0 else -CONTACT_SCALE
	)
	var flags: int = kind | style.fill_pattern & Constants.TRAIT_PATTERN
	flags |= Constants.TRAIT_CONTRAST if style.contrast else 0
	flags |= Constants.TRAIT_THROUGH if style.through_subjects else 0
	_reaches[record] = _reach_of(style, scale)
	_kinds[record] = kind
	_texels[first + Constants.TEXEL_TRAITS] = Color(_reaches[record], flags, 0, 0)
	_written = true


static func _reach_of(style: DepthFXStyle, scale: float) -> int:
	if style.outline_color.a <= 0.0 and style.outline_hidden_color.a <= 0.0:
		return 1
	return clampi(ceili((style.outline_width + style.outline_glow) * scale + EDGE_SLACK), 2, LONGEST_REACH)
