@tool
@icon("icons/style.svg")
class_name DepthFXStyle
extends Resource
## How a [DepthFXHighlight] looks behind walls and in the open, its outline, and the hole that it opens.
##
## Every property can be animated. A colour with zero alpha draws nothing. A colour is shown as it
## is, but one brighter than white is drawn in the scene, where the environment's glow acts on it.
## Pixels are those of the viewport's 2D: they follow the window's stretch and content scale.

## What lies under a pattern shows between its cells.
enum Pattern {
	SOLID = _Constants.PATTERN_SOLID,
	CHECKER = _Constants.PATTERN_CHECKER,
	STRIPES = _Constants.PATTERN_STRIPES,
	DOTS = _Constants.PATTERN_DOTS,
	TEXTURE = _Constants.PATTERN_TEXTURE,
}
## The edge of a cut-out.
enum Edge {
	DITHERED = _Constants.EDGE_DITHERED, ## Thins out in dots that are fixed to the screen.
	SOFT = _Constants.EDGE_SOFT, ## Fades out. On a material with alpha scissor or hash it is dithered.
	NOISY = _Constants.EDGE_NOISY, ## Ragged, by noise that is fixed to the world.
}

const _Constants := preload("internal/generated/addon_constants.gd")
const _WIDEST: float = _Constants.MAX_OUTLINE_WIDTH

@export_group("Fill", "fill_")
## What the hidden parts show.
@export var fill_color: Color = Color(0.2, 0.75, 1.0, 0.5):
	set(value):
		fill_color = value
		emit_changed()
## The pattern of the hidden parts.
@export var fill_pattern: Pattern = Pattern.SOLID:
	set(value):
		fill_pattern = value
		emit_changed()
## The side of one cell of the pattern. 0 selects 4, or 64 for a texture.
@export_range(0, 64, 0.5, "or_greater", "suffix:px") var fill_pattern_size: float = 4.0:
	set(value):
		fill_pattern_size = value
		emit_changed()
## For [constant Pattern.TEXTURE]: it fills each cell, tinted by the colour.
@export var fill_pattern_texture: Texture2D:
	set(value):
		fill_pattern_texture = value
		emit_changed()
## Turns the pattern clockwise.
@export_range(-180, 180, 0.1, "degrees") var fill_pattern_angle: float = 0.0:
	set(value):
		fill_pattern_angle = value
		emit_changed()
## Keeps turning it, about the view's centre or that of the subject that it follows.
@export_range(-360, 360, 0.1, "or_less", "or_greater", "suffix:°/s") var fill_pattern_spin: float = 0.0:
	set(value):
		fill_pattern_spin = value
		emit_changed()
## Keeps moving it right and down.
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s") var fill_pattern_scroll: Vector2 = Vector2.ZERO:
	set(value):
		fill_pattern_scroll = value
		emit_changed()
## Counts the pattern from the centre of the subject's box instead of the screen's corner.
@export var fill_pattern_follows: bool = false:
	set(value):
		fill_pattern_follows = value
		emit_changed()

@export_group("Overlay", "overlay_")
## What the visible parts show, for a hover or a hit.
@export var overlay_color: Color = Color.TRANSPARENT:
	set(value):
		overlay_color = value
		emit_changed()
## The pattern of the visible parts.
@export var overlay_pattern: Pattern = Pattern.SOLID:
	set(value):
		overlay_pattern = value
		emit_changed()
## The side of one cell of the pattern. 0 selects 4, or 64 for a texture.
@export_range(0, 64, 0.5, "or_greater", "suffix:px") var overlay_pattern_size: float = 4.0:
	set(value):
		overlay_pattern_size = value
		emit_changed()
## For [constant Pattern.TEXTURE]: it fills each cell, tinted by the colour.
@export var overlay_pattern_texture: Texture2D:
	set(value):
		overlay_pattern_texture = value
		emit_changed()
## Turns the pattern clockwise.
@export_range(-180, 180, 0.1, "degrees") var overlay_pattern_angle: float = 0.0:
	set(value):
		overlay_pattern_angle = value
		emit_changed()
## Keeps turning it, about the view's centre or that of the subject that it follows.
@export_range(-360, 360, 0.1, "or_less", "or_greater", "suffix:°/s") var overlay_pattern_spin: float = 0.0:
	set(value):
		overlay_pattern_spin = value
		emit_changed()
## Keeps moving it right and down.
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s") var overlay_pattern_scroll: Vector2 = Vector2.ZERO:
	set(value):
		overlay_pattern_scroll = value
		emit_changed()
## Counts the pattern from the centre of the subject's box instead of the screen's corner.
@export var overlay_pattern_follows: bool = false:
	set(value):
		overlay_pattern_follows = value
		emit_changed()

@export_group("Inner Glow", "inner_glow_")
## Inside the silhouette's edge, on visible parts.
@export var inner_glow_color: Color = Color.TRANSPARENT:
	set(value):
		inner_glow_color = value
		emit_changed()
## Inside the silhouette's edge, on hidden parts.
@export var inner_glow_hidden_color: Color = Color.TRANSPARENT:
	set(value):
		inner_glow_hidden_color = value
		emit_changed()
## How far inward it takes to fade out. 0 selects 8.
@export_range(0, _WIDEST, 0.5, "suffix:px") var inner_glow_width: float = 8.0:
	set(value):
		inner_glow_width = clampf(value, 0.0, _WIDEST)
		emit_changed()

@export_group("Outline", "outline_")
## The line beside visible parts.
@export var outline_color: Color = Color.WHITE:
	set(value):
		outline_color = value
		emit_changed()
## The line beside hidden parts, and where a wall covers it.
@export var outline_hidden_color: Color = Color(0.2, 0.75, 1.0):
	set(value):
		outline_hidden_color = value
		emit_changed()
## How far the line reaches outward from the silhouette.
@export_range(0.5, _WIDEST, 0.5, "suffix:px") var outline_width: float = 2.0:
	set(value):
		outline_width = clampf(value, 0.5, _WIDEST)
		emit_changed()
## How far the line's colour takes to fade out beyond the line.
@export_range(0, _WIDEST, 0.5, "suffix:px") var outline_glow: float = 0.0:
	set(value):
		outline_glow = clampf(value, 0.0, _WIDEST)
		emit_changed()
## Between the silhouette and its line.
@export_range(0, _WIDEST, 0.5, "suffix:px") var outline_gap: float = 0.0:
	set(value):
		outline_gap = clampf(value, 0.0, _WIDEST)
		emit_changed()
## Unless 0, the line is this wide in the world. [member outline_width] is then the most that it can
## be, and the gap and the glow narrow in step with it.
@export_range(0, 0.5, 0.001, "or_greater", "suffix:m") var outline_world_width: float = 0.0:
	set(value):
		outline_world_width = maxf(value, 0.0)
		emit_changed()
## The least that [member outline_world_width] can come to. 0 selects 1.
@export_range(0, _WIDEST, 0.5, "suffix:px") var outline_min_width: float = 1.0:
	set(value):
		outline_min_width = clampf(value, 0.0, _WIDEST)
		emit_changed()

@export_group("Cut-out", "cutout_")
## Unless 0, a hole opens in what hides the subject, if a [DepthFXCuttable] covers that. This is its
## radius as it looks at the subject.
@export_range(0, 8, 0.01, "or_greater", "suffix:m") var cutout_radius: float = 0.0:
	set(value):
		cutout_radius = maxf(value, 0.0)
		emit_changed()
## How the hole ends.
@export var cutout_edge: Edge = Edge.DITHERED:
	set(value):
		cutout_edge = value
		emit_changed()
## Inward from the radius. 0 selects a fifth of it.
@export_range(0, 2, 0.01, "or_greater", "suffix:m") var cutout_edge_width: float = 0.0:
	set(value):
		cutout_edge_width = maxf(value, 0.0)
		emit_changed()
## Glows round the hole.
@export var cutout_rim_color: Color = Color.TRANSPARENT:
	set(value):
		cutout_rim_color = value
		emit_changed()
## Outward from the edge. 0 selects a tenth of the radius.
@export_range(0, 2, 0.01, "or_greater", "suffix:m") var cutout_rim_width: float = 0.0:
	set(value):
		cutout_rim_width = maxf(value, 0.0)
		emit_changed()
## The inside of a cut solid. Zero alpha selects a dark grey.
@export var cutout_cap_color: Color = Color.TRANSPARENT:
	set(value):
		cutout_cap_color = value
		emit_changed()
## How long it takes to open or to close. 0 selects 0.25.
@export_range(0, 2, 0.01, "or_greater", "suffix:s") var cutout_ease: float = 0.25:
	set(value):
		cutout_ease = maxf(value, 0.0)
		emit_changed()
## The share of the subject that cuttable things must hide for it to open. It closes below half of
## that. 0 selects 0.4.
@export_range(0, 1, 0.01) var cutout_threshold: float = 0.4:
	set(value):
		cutout_threshold = clampf(value, 0.0, 1.0)
		emit_changed()
## Ground and stairs that rise from the subject's feet no more steeply are kept, which narrows the hole
## towards the feet. 0 is for level floors, and keeps it round.
@export_range(0, 80, 0.1, "degrees") var cutout_floor_slope: float = 40.0:
	set(value):
		cutout_floor_slope = clampf(value, 0.0, 80.0)
		emit_changed()

@export_group("")
## Unless 0, a subject farther than this from the camera does not show through walls.
@export_range(0, 200, 0.01, "or_greater", "suffix:m") var max_distance: float = 0.0:
	set(value):
		max_distance = maxf(value, 0.0)
		emit_changed()
## It fades out over this last part of [member max_distance]. 0 selects a fifth.
@export_range(0, 50, 0.01, "or_greater", "suffix:m") var fade_distance: float = 0.0:
	set(value):
		fade_distance = maxf(value, 0.0)
		emit_changed()
## Draws in a light and a dark tone, so that one of them stands out from a wall of any colour.
@export var contrast: bool = false:
	set(value):
		contrast = value
		emit_changed()
## A surface nearer to the subject than this does not hide it. At -1 its shape decides: a door hides
## however close it is, and the floor round sunk feet or a held weapon does not.
@export_range(-1, 2, 0.01, "or_greater", "suffix:m") var min_gap: float = -1.0:
	set(value):
		min_gap = value if value >= 0.0 else -1.0
		emit_changed()
## Shows through nearer highlighted subjects too. Without it the nearer subject wins at each pixel.
@export var through_subjects: bool = false:
	set(value):
		through_subjects = value
		emit_changed()
