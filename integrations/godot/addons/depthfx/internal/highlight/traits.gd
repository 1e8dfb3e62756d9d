@tool
extends RefCounted
## What a style makes use of.


static func has_line(style: DepthFXStyle) -> bool:
	return style.outline_color.a > 0.0 or style.outline_hidden_color.a > 0.0


static func has_inner_glow(style: DepthFXStyle) -> bool:
	return style.inner_glow_color.a > 0.0 or style.inner_glow_hidden_color.a > 0.0


static func is_blank(style: DepthFXStyle) -> bool:
	var covers: bool = style.fill_color.a > 0.0 or style.overlay_color.a > 0.0
	return not (covers or has_line(style) or has_inner_glow(style) or style.cutout_radius > 0.0)


## Whether it takes more than a fill that is fixed to the screen, and a line on the silhouette.
static func is_rich(style: DepthFXStyle) -> bool:
	if style.overlay_color.a > 0.0 or style.outline_gap > 0.0 or has_inner_glow(style) or needs_centre(style):
		return true
	var moved: bool = style.fill_pattern_angle or style.fill_pattern_spin or style.fill_pattern_scroll
	return style.fill_pattern == DepthFXStyle.Pattern.TEXTURE or (moved and style.fill_pattern != DepthFXStyle.Pattern.SOLID)


## Whether its look depends on where the subject's centre is. The style may be null, here and below.
static func needs_centre(style: DepthFXStyle) -> bool:
	return style and (style.outline_world_width > 0.0 or style.max_distance > 0.0 or _follows(style))


## Whether it needs more of a subject than the pixels that it covers, which is all that a crowd has.
static func needs_own_box(style: DepthFXStyle) -> bool:
	return style and (style.cutout_radius > 0.0 or _follows(style))


static func _follows(style: DepthFXStyle) -> bool:
	return (
		(style.fill_pattern_follows and style.fill_pattern != DepthFXStyle.Pattern.SOLID)
		or (style.overlay_pattern_follows and style.overlay_pattern != DepthFXStyle.Pattern.SOLID)
	)
