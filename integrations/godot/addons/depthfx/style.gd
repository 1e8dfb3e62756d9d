@tool
@icon("icons/style.svg")
class_name DepthFXStyle
extends Resource
## How a [DepthFXHighlight] looks behind walls, and its outline.
##
## Every property can be animated. A colour with zero alpha draws nothing. A colour is shown as it
## is, but one brighter than white is drawn in the scene, where the environment's glow acts on it.
## Pixels are those of the viewport's 2D: they follow the window's stretch and content scale.

## Patterns are fixed to the screen, and the wall shows between their cells.
enum Pattern {
	SOLID = _Constants.PATTERN_SOLID,
	CHECKER = _Constants.PATTERN_CHECKER,
	STRIPES = _Constants.PATTERN_STRIPES,
	DOTS = _Constants.PATTERN_DOTS,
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
## The side of one cell of the pattern.
@export_range(1, 64, 0.5, "or_greater", "suffix:px") var fill_pattern_size: float = 4.0:
	set(value):
		fill_pattern_size = value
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

@export_group("")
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
