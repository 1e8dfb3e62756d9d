@tool
@icon("icons/style.svg")
class_name DepthFXStyle
extends Resource
## How a [DepthFXHighlight] looks behind walls, and its outline.
##
## It is read each frame, so every property can be animated. A colour with zero alpha draws nothing.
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
@export var fill_color: Color = Color(0.2, 0.75, 1.0, 0.5)
## The pattern of the hidden parts.
@export var fill_pattern: Pattern = Pattern.SOLID
## The side of one cell of the pattern.
@export_range(1, 64, 0.5, "or_greater", "suffix:px") var fill_pattern_size: float = 4.0

@export_group("Outline", "outline_")
## The line beside visible parts.
@export var outline_color: Color = Color.WHITE
## The line beside hidden parts, and where a wall covers it.
@export var outline_hidden_color: Color = Color(0.2, 0.75, 1.0)
## How far the line reaches outward from the silhouette.
@export_range(0.5, _WIDEST, 0.5, "suffix:px") var outline_width: float = 2.0:
	set(value):
		outline_width = clampf(value, 0.5, _WIDEST)
## How far the line's colour takes to fade out beyond the line.
@export_range(0, _WIDEST, 0.5, "suffix:px") var outline_glow: float = 0.0:
	set(value):
		outline_glow = clampf(value, 0.0, _WIDEST)

@export_group("")
## Draws in a light and a dark tone, so that one of them stands out from a wall of any colour.
@export var contrast: bool = false
## A surface nearer to the subject than this does not hide it, which keeps sunk feet untinted.
@export_range(0, 2, 0.01, "or_greater", "suffix:m") var min_gap: float = 0.1:
	set(value):
		min_gap = maxf(value, 0.0)
## Shows through nearer highlighted subjects too. Without it the nearer subject wins at each pixel.
@export var through_subjects: bool = false
