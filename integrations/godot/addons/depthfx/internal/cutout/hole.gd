@tool
extends RefCounted
## One subject's hole in one view: how far it is open, and the shape of cutout_shape.glsl. Positions
## are from the camera, along the world's axes.

const Constants := preload("../generated/addon_constants.gd")
const Lens := preload("../capture/lens.gd")

const DARK_GREY: Color = Color(0.03, 0.03, 0.03)

## As the subject last had them. They outlast it, while the hole closes.
var style: DepthFXStyle
var box: AABB
var is_wanted: bool = false
## From 0 to 1.
var opening: float = 0.0
var last_probed_msec: int = 0
## Its columns are a dfx_hole_limits of the library's.
var limits: Projection
var radius: float
var edge_width: float

var _full_radius: float
## The share of the box's height that lies under the feet.
var _feet: float = 0.0
var _feet_found: float = 0.0
var _centre: Vector3
var _axis: Vector3
var _orthogonal: bool


static func _xyz(vector: Vector4) -> Vector3:
	return Vector3(vector.x, vector.y, vector.z)


static func _with(vector: Vector3, last: float) -> Vector4:
	return Vector4(vector.x, vector.y, vector.z, last)


static func _rgba(color: Color) -> Vector4:
	return Vector4(color.r, color.g, color.b, color.a)


func follow(its_style: DepthFXStyle, its_box: AABB) -> void:
	style = its_style
	box = its_box
	_full_radius = style.cutout_radius


## `hidden` is a share of the subject's pixels, and `lowest` that of its box which lies below them all.
func take_finding(hidden: float, lowest: float) -> void:
	var threshold: float = style.cutout_threshold if style.cutout_threshold else 0.4
	is_wanted = hidden >= threshold / (2.0 if is_wanted else 1.0)
	_feet_found = clampf(lowest - Constants.LEAST_LOOSENESS, 0.0, Constants.MOST_LOOSENESS)


func advance(seconds: float) -> void:
	_feet = lerpf(_feet_found, _feet, exp(-seconds / Constants.FEET_SETTLE) if opening > 0.0 else 0.0)
	opening = move_toward(opening, float(is_wanted), seconds / (style.cutout_ease if style.cutout_ease else 0.25))
	radius = _full_radius * _eased()
	edge_width = _full_edge_width() * _eased()


## Finds `limits`.
func aim(lens: Lens) -> void:
	_orthogonal = lens.orthogonal
	_centre = box.get_center() - lens.transform.origin
	_axis = -lens.transform.basis.z if _orthogonal or _centre.is_zero_approx() else _centre.normalized()
	var top: float = box.size.y / 2.0
	var level: Vector3 = Vector3(-_axis.x, 0.0, -_axis.z)
	var toward: Vector3 = level.normalized() if level.length() > 1e-4 else Vector3.ZERO
	var slope: float = tan(deg_to_rad(style.cutout_floor_slope))
	# The floor stays under the line of sight to the feet, so that it never hides the subject.
	var drop_to_feet: float = -_axis.y + (0.0 if _orthogonal else top / maxf(_centre.length(), 1e-9))
	var rise: float = minf(slope, 0.9 * maxf(drop_to_feet, 0.0) / maxf(level.length(), 1e-6))
	# From 45 degrees up the front leans back, to take in the roof.
	var lean: float = maxf(2.0 * atan2(-_axis.y, level.length()) - PI / 2.0, 0.0)
	limits = Projection(
		_with(_centre, top * (2.0 * (_feet + Constants.STEP_HEIGHT) - 1.0)),
		_with(toward * cos(lean) + Vector3.UP * sin(lean), top),
		_with(toward, rise),
		_with(Vector3.UP, slope)
	)


## In the world, the height below which nothing is cut.
func floor_height() -> float:
	return box.get_center().y + limits.x.w


## The piece of floor that stays under the subject, as cutout_shape.glsl takes it.
func footing(eye: Vector3) -> Vector4:
	var height: float = box.size.y * (_feet + Constants.STEP_HEIGHT - 0.5)
	return _with(box.get_center() + Vector3.UP * height - eye, Vector2(box.size.x, box.size.z).length() / 2.0)


## Whether this hole may reach another subject's footing.
func may_cut(piece: Vector4) -> bool:
	var offset: Vector3 = _xyz(piece) - _centre
	var bound: float = sqrt(5.0) * piece.w
	var spread: float = 1.0 if _orthogonal else (_xyz(piece).dot(_axis) + bound) / _centre.dot(_axis)
	return offset.y > limits.x.w + 0.01 * limits.y.w and offset.slide(_axis).length() - bound < _reach() * spread


## In the world, the planes round all that the open hole can change; or only round what can hide the subject.
func cone(lens: Lens, whole: bool) -> Array[Plane]:
	var reach: float = box.size.length() / 2.0
	if whole:
		reach = maxf(reach, _reach())
	var away: float = maxf(_centre.dot(_axis), 1e-3)
	var frame: Transform3D = lens.face(box.get_center())
	var planes: Array[Plane] = [frame * Plane(Vector3.BACK, away), frame * Plane(Vector3.FORWARD, 2.0 * reach)]
	for side: Vector3 in [Vector3.LEFT, Vector3.RIGHT, Vector3.UP, Vector3.DOWN]:
		var normal: Vector3 = side if _orthogonal else (side * away + Vector3.BACK * reach).normalized()
		planes.append(frame * Plane(normal, side * (reach + 0.01)))
	return planes


## As cut.gdshaderinc reads it.
func pack() -> PackedVector4Array:
	var cap: Color = style.cutout_cap_color.srgb_to_linear() if style.cutout_cap_color.a > 0.0 else DARK_GREY
	return [
		limits.x,
		limits.y,
		limits.z,
		limits.w,
		_with(_axis, radius),
		Vector4(style.cutout_edge, edge_width, _full_rim_width() * _eased(), 1.0 / _full_edge_width()),
		_rgba(style.cutout_rim_color.srgb_to_linear()),
		_rgba(cap),
	]


## How far a point lies outside it.
func beyond(point: Vector3) -> float:
	var offset: Vector3 = point - _centre
	var scale: float = 1.0 if _orthogonal else _centre.dot(_axis) / maxf(point.dot(_axis), 1e-9)
	var top: float = limits.y.w
	var ahead: float = maxf(offset.dot(_xyz(limits.z)), 0.0)
	var aside: float = (offset.slide(Vector3.UP) - ahead * _xyz(limits.z)).length()
	var sag: float = clampf(0.4 * ahead - 0.25 * top, 0.0, 0.6 * top)
	var rise: float = Vector2(limits.w.w * aside, maxf(limits.z.w * ahead - sag, 0.0)).length()
	var beyond_limits: float = maxf(minf(limits.x.w + rise, top) - offset.y, -offset.dot(_xyz(limits.y)))
	return maxf(offset.slide(_axis).length() * scale - radius, Constants.LIMIT_STEEPNESS * beyond_limits)


func _reach() -> float:
	return _full_radius + _full_radius / Constants.MERGE_DIVISOR + _full_rim_width()


func _eased() -> float:
	return maxf(smoothstep(0.0, 1.0, opening), 1e-6)


func _full_edge_width() -> float:
	var given: float = style.cutout_edge_width
	return clampf(given if given else _full_radius / 5.0, _full_radius * 1e-4, _full_radius)


func _full_rim_width() -> float:
	return maxf(style.cutout_rim_width if style.cutout_rim_width else _full_radius / 10.0, _full_radius * 1e-4)
