@tool
extends "table.gd"
## Tells the shaders how each subject looks. A subject has one record, and a crowd one for each style.

const Patterns := preload("patterns.gd")
const Subject := preload("subject.gd")
const Traits := preload("traits.gd")

## Less than OFFSET_BIAS of slots.gdshaderinc.
const LONGEST_REACH: int = 512
## How far an edge may lie beyond the centre of the silhouette's last pixel, more than half a pixel.
const EDGE_SLACK: float = 0.45
## The metres by which contact.glsl judges what is near, for a style with no least gap.
const CONTACT_SCALE: float = 0.1
## With no style the line has a dark edge, which sets it off from snow and sky. See paint.gdshaderinc.
const KEYLINE_REACH: float = 1.5

var patterns: Patterns = Patterns.new()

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
	var colors: Array[Color] = [style.fill_color, style.outline_color, style.outline_hidden_color]
	var glows: bool = _write_colors(first + Constants.TEXEL_FILL, colors, subject)
	var flags: int = style.fill_pattern & Constants.TRAIT_PATTERN
	if subject.flash.a > 0.0 or Traits.is_rich(style):
		flags |= Constants.TRAIT_RICH
		glows = _write_rich(first, style, subject, scale) or glows
	_texels[first + Constants.TEXEL_SIZES] = Color(
		(style.outline_gap + style.outline_width) * scale,
		style.outline_glow * scale,
		_cell_size(style.fill_pattern, style.fill_pattern_size, scale),
		maxf(style.min_gap, 1e-6) if style.min_gap >= 0.0 else -CONTACT_SCALE
	)
	_reaches[record] = _reach_of(style, scale if chosen else KEYLINE_REACH * scale)
	_kinds[record] = Constants.TRAIT_GLOWING if glows else Constants.TRAIT_PLAIN
	flags |= _kinds[record]
	flags |= Constants.TRAIT_CONTRAST if style.contrast else 0
	flags |= Constants.TRAIT_THROUGH if style.through_subjects else 0
	flags |= 0 if chosen else Constants.TRAIT_KEYLINE
	var inward: float = 0.0
	if Traits.has_inner_glow(style):
		inward = minf((style.inner_glow_width if style.inner_glow_width else 8.0) * scale, Constants.MAX_INNER_REACH)
	_texels[first + Constants.TEXEL_TRAITS] = Color(_reaches[record], flags, style.outline_gap * scale, inward)
	_written = true


## True if one of them is brighter than white; so is the next.
func _write_colors(first: int, colors: Array[Color], subject: Subject) -> bool:
	var glows: bool = false
	for i: int in colors.size():
		var color: Color = Color(colors[i].lerp(subject.color, subject.color.a), colors[i].a * subject.opacity)
		glows = glows or _glows(color)
		_texels[first + i] = color.srgb_to_linear()
	return glows


func _write_rich(first: int, style: DepthFXStyle, subject: Subject, scale: float) -> bool:
	_texels[first + Constants.TEXEL_FLASH] = subject.flash.srgb_to_linear()
	_texels[first + Constants.TEXEL_RANGES] = Color(
		style.outline_world_width,
		(style.outline_min_width if style.outline_min_width else 1.0) * scale,
		style.max_distance,
		minf(style.fade_distance if style.fade_distance else style.max_distance / 5.0, style.max_distance)
	)
	_write_layout(first + Constants.TEXEL_FILL_LAYOUT, style, "fill_pattern", scale)
	_write_layout(first + Constants.TEXEL_OVERLAY_LAYOUT, style, "overlay_pattern", scale)
	var colors: Array[Color] = [style.overlay_color, style.inner_glow_color, style.inner_glow_hidden_color]
	return _write_colors(first + Constants.TEXEL_OVERLAY, colors, subject) or _glows(subject.flash)


## `prefix` begins the names of one pattern's properties.
func _write_layout(first: int, style: DepthFXStyle, prefix: String, scale: float) -> void:
	var pattern: int = style.get(prefix)
	var given_size: float = style.get(prefix + "_size")
	var angle: float = style.get(prefix + "_angle")
	var spin: float = style.get(prefix + "_spin")
	var scroll: Vector2 = style.get(prefix + "_scroll")
	var follows: bool = style.get(prefix + "_follows")
	var image: Texture2D = style.get(prefix + "_texture")
	var size: float = _cell_size(pattern, given_size, scale)
	if pattern == DepthFXStyle.Pattern.TEXTURE and image:
		var placed: Vector3 = patterns.place(image, size)
		_texels[first + 2] = Color(placed.x, placed.y, placed.z, 0)
	elif pattern == DepthFXStyle.Pattern.TEXTURE:
		pattern = DepthFXStyle.Pattern.SOLID
	_texels[first] = Color(deg_to_rad(angle), deg_to_rad(spin), scroll.x * scale, scroll.y * scale)
	_texels[first + 1] = Color(pattern, size, float(follows), 0)


static func _glows(color: Color) -> bool:
	return color.v > 1.001 and color.a > 0.0


static func _cell_size(pattern: int, size: float, scale: float) -> float:
	return maxf((size if size else 64.0 if pattern == DepthFXStyle.Pattern.TEXTURE else 4.0) * scale, 1.0)


static func _reach_of(style: DepthFXStyle, scale: float) -> int:
	if not Traits.has_line(style):
		return 1
	var pixels: float = (style.outline_gap + style.outline_width + style.outline_glow) * scale
	return clampi(ceili(pixels + EDGE_SLACK), 2, LONGEST_REACH)
