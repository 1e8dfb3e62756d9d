@tool
extends "depth_view.gd"
## Captures the nearest surface of many shapes in one pass, each in a slot of its own.

const Display := preload("display.gd")
const MaterialKinds := preload("material_kinds.gd")
const Shape := preload("shape.gd")

const MAX_SIDE: int = 8192

var _display: Display
var _kinds: MaterialKinds = MaterialKinds.new()


func new_shape(root: Node) -> Shape:
	return Shape.new(root, self, _kinds)


## Before any of its shapes follows its meshes.
func begin_frame() -> void:
	_kinds.begin_frame()


## Gives each shape a slot for its `body`. Those for which there is no room are put to rest.
func capture(lens: Lens, centre: Vector2, shapes: Array[Shape]) -> void:
	reserve(_pack(shapes))
	var window: Rect2 = Rect2(centre - Vector2(size) / 2.0, size)
	for shape: Shape in shapes:
		if shape.slot.end.x + shape.margin <= size.x and shape.slot.end.y <= size.y:
			shape.draw(lens, window)
		else:
			shape.rest()
	render_window(lens, window)


## Shows the atlas in a corner of `viewport`, or with null stops showing it.
func display_in(viewport: Viewport, lens: Lens, at_right: bool) -> void:
	if not viewport:
		_display = null
		return
	if not _display or _display.viewport != viewport:
		_display = Display.new(viewport, texture)
	_display.update(size, lens, at_right)


## Shelves, tallest first. Returns the size that they take.
static func _pack(shapes: Array[Shape]) -> Vector2i:
	var order: Array[Vector2i] = []
	var area: int = 0
	var width: int = 0
	for i: int in shapes.size():
		var needed: Vector2i = shapes[i].body.size + Vector2i(2 * shapes[i].margin, 0)
		order.append(Vector2i(-needed.y, i))
		area += needed.x * needed.y
		width = maxi(width, needed.x)
	order.sort()
	width = mini(nearest_po2(maxi(width, ceili(sqrt(area)))), MAX_SIDE)
	var cursor: Vector2i = Vector2i.ZERO
	var used: Vector2i = Vector2i.ZERO
	for entry: Vector2i in order:
		var shape: Shape = shapes[entry.y]
		if cursor.x + shape.body.size.x + 2 * shape.margin > width:
			cursor = Vector2i(0, used.y)
		shape.slot = Rect2i(cursor + Vector2i(shape.margin, 0), shape.body.size)
		cursor.x = shape.slot.end.x + shape.margin
		used = used.max(Vector2i(cursor.x, shape.slot.end.y))
	return used.mini(MAX_SIDE)
