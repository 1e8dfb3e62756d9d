@tool
extends RefCounted
## The library's field, through the extension. Its class is never named in code, so that the add-on
## still loads where the extension does not.

const Constants := preload("../generated/addon_constants.gd")
const Field := preload("field.gd")
const Pages := preload("pages.gd")

const NATIVE_CLASS: StringName = &"DepthFXNativeField"
const MISSING: String = (
	"depthfx: ground needs the extension in addons/depthfx/native, which is missing or not built "
	+ "for this platform. If it was just added, restart the editor."
)
const LEVELS: int = Constants.CACHE_LEVELS
const TABLE_SIDE: int = Constants.TABLE_SIDE
## Its slots lie one below the other.
const LAYER_SIZE: Vector2i = Vector2i(1, Constants.LAYER_SLOTS) * Constants.PAGE_SIDE

var cell_size: float
var depth: float
## Grows with each load, which makes captures on their way back worthless.
var loads: int = 0
var table: Pages = Pages.new()
var atlas: Pages = Pages.new()

var _native: RefCounted = ClassDB.instantiate(NATIVE_CLASS)
var _loads_shown: int = -1


static func is_available() -> bool:
	return ClassDB.class_exists(NATIVE_CLASS)


## Null after an error, which is logged.
static func create(preset: int, cell: float, layer_depth: float) -> Field:
	if not is_available():
		push_error(MISSING)
		return null
	var field: Field = Field.new()
	field.cell_size = cell
	field.depth = layer_depth
	if cell <= 0.0 or layer_depth <= 0.0:
		push_error("depthfx: a ground's depth and cell_size must be above 0.")
		return null
	return field if field._native.call(&"create", preset, cell, layer_depth) == 0.0 else null


## Every three vertices are a triangle, moved by `origin`.
func set_base(faces: PackedVector3Array, origin: Vector3) -> void:
	_native.call(&"set_base", faces.to_byte_array(), origin.x, origin.y, origin.z)


func advance(seconds: float, refill: float) -> void:
	_native.call(&"advance", seconds, refill)


func get_time() -> float:
	return _native.call(&"get_time")


func query(point: Vector3) -> Dictionary:
	var values: PackedFloat64Array = _bytes(_native.call(&"query", point.x, point.z)).to_float64_array()
	if values.is_empty():
		return {}
	return {
		"height": values[0],
		"ground_height": values[1],
		"normal": Vector3(values[2], values[3], values[4]),
		"dent": values[5],
		"packing": values[6],
		"actor": int(values[7]),
		"age": maxf(get_time() - values[8], 0.0) if values[7] != 0.0 else 0.0,
	}


func save() -> PackedByteArray:
	return _bytes(_native.call(&"save"))


func restore(bytes: PackedByteArray) -> bool:
	var loaded: bool = _native.call(&"load", bytes) == 0.0
	loads += int(loaded)
	return loaded


## `pixels` shows `cells` from below, two samples a cell, between the heights `level` and `level +
## span`. `box` is round the actor, and `age` the seconds since the picture was taken.
func press(
	pixels: Image, actor: int, flags: int, cells: Rect2i, level: float, span: float, box: AABB, age: float
) -> void:
	var centre: Vector3 = box.get_center()
	var arguments: Array = [pixels.get_data(), actor, flags]
	arguments.append_array([cells.position.x, cells.position.y, cells.size.x, cells.size.y])
	arguments.append_array([level, span, box.end.y - level, age, centre.x, centre.y, centre.z])
	_native.callv(&"press", arguments)


## Uploads what changed round `centre`, and returns the shader's constants for positions that count
## from there. The coarse levels of detail take turns to catch up, except after a load.
func upload(centre: Vector3) -> PackedFloat32Array:
	var complete: int = int(_loads_shown != loads)
	_loads_shown = loads
	var constants: Variant = _native.call(&"update_cache", centre.x, centre.y, centre.z, complete)
	# Nothing, or a flag for each level of the table and then one for each layer of the atlas.
	var changed: PackedByteArray = _bytes(_native.call(&"take_changes"))
	if not changed.is_empty():
		table.replace(changed.slice(0, LEVELS), _read_table)
		atlas.replace(changed.slice(LEVELS), _read_layer)
	return _bytes(constants).to_float32_array()


func _read_table(level: int) -> Image:
	var texels: PackedByteArray = _native.call(&"read_table", level)
	return Image.create_from_data(TABLE_SIDE, TABLE_SIDE, false, Image.FORMAT_RGBAF, texels)


func _read_layer(layer: int) -> Image:
	var texels: PackedByteArray = _native.call(&"read_layer", layer)
	return Image.create_from_data(LAYER_SIZE.x, LAYER_SIZE.y, false, Image.FORMAT_RGBAH, texels)


static func _bytes(result: Variant) -> PackedByteArray:
	return PackedByteArray() if result == null else result
