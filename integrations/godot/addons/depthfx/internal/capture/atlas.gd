@tool
extends "depth_view.gd"
## Captures the nearest surface of many shapes in one pass, each in a slot of its own.

const Display := preload("display.gd")
const MaterialKinds := preload("material_kinds.gd")
const Shape := preload("shape.gd")

const MAX_SIDE: int = 8192

var _display: Display
var _window: Rect2
## Where the last shelf goes on, and the size of all shelves.
var _cursor: Vector2i
var _used: Vector2i
var _kinds: MaterialKinds = MaterialKinds.new()


func new_shape(root: Node) -> Shape:
	return Shape.new(root, self, _kinds)


## Before any of its shapes follows its meshes.
func begin_frame() -> void:
	_kinds.begin_frame()


## Gives each shape a slot for its `body`. Those for which there is no room are put to rest.
func arrange(lens: Lens, centre: Vector2, shapes: Array[Shape]) -> void:
	reserve(_pack(shapes))
	_window = Rect2(centre - Vector2(size) / 2.0, size)
	for shape: Shape in shapes:
		if shape.cell.end.x <= size.x and shape.cell.end.y <= size.y:
			shape.draw(lens, _window)
		else:
			shape.rest()


## Finds one shape a slot and leaves all others where they are. False if that cannot be done.
func rearrange(lens: Lens, shape: Shape) -> bool:
	var needed: Vector2i = _room_for(shape)
	if needed.x > shape.cell.size.x or needed.y > shape.cell.size.y:
		# It is changing, so it gets room to grow.
		shape.cell = _take(Vector2i(needed * 1.25), size.x)
		if shape.cell.end.x > size.x or shape.cell.end.y > size.y:
			return false
	_seat(shape)
	shape.draw(lens, _window)
	return true


func capture(lens: Lens) -> void:
	render_window(lens, _window)


## Shows the atlas in a corner of `viewport`, or with null stops showing it.
func display_in(viewport: Viewport, lens: Lens, at_right: bool) -> void:
	if not viewport:
		_display = null
		return
	if not _display or _display.viewport != viewport:
		_display = Display.new(viewport, texture)
	_display.update(size, lens, at_right)


static func _room_for(shape: Shape) -> Vector2i:
	return shape.body.size + Vector2i(2 * shape.margin, 0)


static func _seat(shape: Shape) -> void:
	shape.slot = Rect2i(shape.cell.position + Vector2i(shape.margin, 0), shape.body.size)


## Shelves, tallest first. Returns the size that they take.
func _pack(shapes: Array[Shape]) -> Vector2i:
	var order: PackedInt64Array = []
	var area: int = 0
	var width: int = 0
	for i: int in shapes.size():
		var needed: Vector2i = _room_for(shapes[i])
		order.append(i - (needed.y << 32))
		area += needed.x * needed.y
		width = maxi(width, needed.x)
	order.sort()
	width = mini(nearest_po2(maxi(width, ceili(sqrt(area)))), MAX_SIDE)
	_cursor = Vector2i.ZERO
	_used = Vector2i.ZERO
	for entry: int in order:
		var shape: Shape = shapes[entry & 0xFFFFFFFF]
		shape.cell = _take(_room_for(shape), width)
		_seat(shape)
	return _used.mini(MAX_SIDE)


func _take(needed: Vector2i, width: int) -> Rect2i:
	if _cursor.x + needed.x > width:
		_cursor = Vector2i(0, _used.y)
	var cell: Rect2i = Rect2i(_cursor, needed)
	_cursor.x = cell.end.x
	_used = _used.max(cell.end)
	return cell
