@tool
extends RefCounted
## The textures that show a field to one camera. Only the layers that changed are uploaded.

const Constants := preload("../generated/addon_constants.gd")
const Floats := preload("../floats.gd")
const Native := preload("native.gd")

## The metres by which the centre of the sharpest tracks may lag behind the camera.
const MOST_LAG: float = 1.0

var _native: Native
var _view: int
var _levels: int
## In each layer of the atlas, one below the other.
var _slots: int
var _table: Texture2DArray = Texture2DArray.new()
var _atlas: Texture2DArray = Texture2DArray.new()
var _centre: Vector3
## What the thread was asked for, and has not been uploaded.
var _ahead: Reading
var _shown: Reading


## What has changed round a centre. Any thread may take it.
class Reading:
	var centre: Vector3
	var is_outdated: bool = false
	var constants: PackedFloat32Array
	## An image for each layer that there now is, or null for one that is as it was. Empty if all are.
	var table: Array[Image] = []
	var atlas: Array[Image] = []

	## `layers` is how many the atlas has so far.
	func take(field: RefCounted, view: int, levels: int, slots: int, layers: int) -> void:
		constants = Native.bytes(field.call(&"update_cache", view, centre.x, centre.y, centre.z)).to_float32_array()
		# Nothing, or a flag for each level of the table and then one for each layer of the atlas.
		var changed: PackedByteArray = Native.bytes(field.call(&"take_changes", view))
		for index: int in changed.size():
			var image: Image = null
			if index < levels and (changed[index] != 0 or layers == 0):
				var entries: PackedByteArray = field.call(&"read_table", view, index)
				image = Floats.image(Vector2i.ONE * Constants.TABLE_SIDE, entries)
			elif index >= levels and (changed[index] != 0 or changed.size() - levels != layers):
				var texels: PackedByteArray = field.call(&"read_layer", view, index - levels)
				var size: Vector2i = Vector2i(1, slots) * Constants.PAGE_SIDE
				image = Image.create_from_data(size.x, size.y, false, Image.FORMAT_RGBAH, texels)
			(table if index < levels else atlas).append(image)


func _init(native: Native, view: int, storeys: int) -> void:
	_native = native
	_view = view
	_levels = Constants.CACHE_LEVELS * storeys
	_slots = Constants.LAYER_SLOTS * (2 if storeys > Constants.FEW_STOREYS else 1)


## Returns the uniforms of ground.gdshaderinc. With `may_lag` it shows what the thread has read so far.
func upload(centre: Vector3, may_lag: bool) -> Dictionary[StringName, Variant]:
	_centre = centre
	var lags: bool = may_lag and _shown
	var current: bool = false
	if _ahead and not (lags and _native.is_busy()):
		_native.wait()
		current = not _native.touched and not _ahead.is_outdated and _ahead.centre.distance_to(centre) <= MOST_LAG
		_apply(_ahead)
		_ahead = null
	if not current and not lags:
		var reading: Reading = Reading.new()
		reading.centre = centre
		_native.wait()
		reading.take(_native.object, _view, _levels, _slots, _atlas.get_layers())
		_apply(reading)
	return {
		&"dfx_field_constants": _shown.constants,
		&"dfx_field_origin": _shown.centre,
		&"dfx_field_table": _table,
		&"dfx_field_atlas": _atlas,
		&"dfx_layer_slots": float(_slots),
	}


func would_move(centre: Vector3) -> bool:
	return _shown and centre != _centre


## Queues the reading for the next `upload`, unless the last one still waits for that.
func read_ahead() -> void:
	if _ahead:
		_ahead.is_outdated = true
		return
	_ahead = Reading.new()
	_ahead.centre = _centre
	_native.queue(_ahead.take.bind(_native.object, _view, _levels, _slots, _atlas.get_layers()))


func _apply(reading: Reading) -> void:
	_replace(_table, reading.table)
	_replace(_atlas, reading.atlas)
	reading.table.clear()
	reading.atlas.clear()
	_shown = reading


static func _replace(texture: Texture2DArray, layers: Array[Image]) -> void:
	if layers and texture.get_layers() != layers.size():
		texture.create_from_images(layers)
		return
	for layer: int in layers.size():
		if layers[layer]:
			texture.update_layer(layers[layer], layer)
