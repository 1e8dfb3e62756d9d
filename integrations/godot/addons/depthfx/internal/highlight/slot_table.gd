@tool
extends "table.gd"
## Tells the shaders where each subject is: on the screen, in the atlas and in the scene.

const Entry := preload("entry.gd")
const Layers := preload("../ground/layers.gd")
const Lens := preload("../capture/lens.gd")
const Shape := preload("../capture/shape.gd")

const NOWHERE: Color = Color(-1e5, -1e5, -1e5, -1e5)
const NO_LAYER: Color = Color(0, 0, 0, 1)

var _eye_height: float
var _has_layers: bool


func _init() -> void:
	super(Constants.SLOT_TEXELS)


## Before a frame's entries are written.
func begin_frame(lens: Lens) -> void:
	_eye_height = lens.eye.y
	_has_layers = Layers.exist()


func write(entry: Entry, shape: Shape, lens: Lens) -> void:
	var first: int = entry.row * Constants.SLOT_TEXELS
	var body: Rect2 = shape.body
	var bounds: AABB = shape.bounds
	var shift: Vector2 = Vector2(shape.slot.position) - body.position
	var front: float = lens.nearness_at(-bounds.end.z - 0.1 * bounds.get_longest_axis_size())
	var top: float = shape.world_bounds.end.y - _eye_height
	_texels[first + Constants.TEXEL_BODY] = Color(body.position.x, body.position.y, body.end.x, body.end.y)
	_texels[first + Constants.TEXEL_PLACE] = Color(shift.x, shift.y, shape.margin, 1.0 if shape.members else 0.0)
	_texels[first + Constants.TEXEL_LIMITS] = Color(top, front, entry.first_style, shape.opacity)
	if entry.centred:
		_texels[first + Constants.TEXEL_CENTRE] = _sight(lens, lens.to_view * shape.world_bounds.get_center())
	_written = true
	if _has_layers or _texels[first + Constants.TEXEL_WADING] != NO_LAYER:
		write_wading(entry, lens)


func write_wading(entry: Entry, lens: Lens) -> void:
	var at: int = entry.row * Constants.SLOT_TEXELS + Constants.TEXEL_WADING
	var wading: Color = NO_LAYER
	if not Layers.are_busy():
		entry.level = Layers.level_round(lens.world, entry.shape.world_bounds, lens.transform.origin)
	if entry.level.normal != Vector3.ZERO:
		var level: Plane = lens.to_view * entry.level
		wading = Color(level.x, level.y, level.z, -level.d)
	if wading != _texels[at]:
		_texels[at] = wading
		_written = true


## `body` is on the screen, and `corner` in the atlas.
func write_blockers(row: int, body: Rect2i, corner: Vector2i) -> void:
	var first: int = row * Constants.SLOT_TEXELS
	var shift: Vector2i = corner - body.position
	_texels[first + Constants.TEXEL_BODY] = Color(body.position.x, body.position.y, body.end.x, body.end.y)
	_texels[first + Constants.TEXEL_PLACE] = Color(shift.x, shift.y, 0, 0)
	_written = true


func erase(row: int) -> void:
	_texels[row * Constants.SLOT_TEXELS + Constants.TEXEL_BODY] = NOWHERE
	_texels[row * Constants.SLOT_TEXELS + Constants.TEXEL_PLACE] = Color(0, 0, 0, 0)
	_written = true


## `centre` is in view space.
static func _sight(lens: Lens, centre: Vector3) -> Color:
	var spread: float = 1.0 if lens.orthogonal else maxf(-centre.z, lens.near) / lens.near
	var pixel: Vector2 = (Vector2(centre.x, centre.y) / spread - lens.corner) / lens.pitch
	return Color(pixel.x, pixel.y, -centre.z if lens.orthogonal else centre.length(), -lens.pitch.y * spread)
