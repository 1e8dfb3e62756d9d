@tool
extends RefCounted
## A camera and its grid of pixels, counted from the top left corner. Any window of that grid can be
## rendered on its own, pixel for pixel, and picks the same levels of detail.

var transform: Transform3D:
	set(value):
		transform = value
		to_view = value.affine_inverse()
		eye = value.origin
var to_view: Transform3D
var eye: Vector3
var orthogonal: bool
var near: float
var far: float
## Where the grid's corner lies on the near plane, and the step of one pixel there.
var corner: Vector2
var pitch: Vector2
var world: World3D
var cull_mask: int = 0xFFFFFFFF
var lod_bias: float = 1.0
## Also sees back faces, and meshes that only cast shadows, or that a visibility range hides.
var sees_all: bool = false

var _followed: Array = []


## Takes the view of a camera that renders `size` pixels, with the aspect ratio `aspect`. True if
## that is another view than before.
func follow(camera: Camera3D, size: Vector2i, aspect: float) -> bool:
	var viewport: Viewport = camera.get_viewport()
	transform = camera.get_camera_transform()
	orthogonal = camera.get_projection() == Camera3D.PROJECTION_ORTHOGONAL
	near = camera.get_near()
	far = camera.get_far()
	world = camera.get_world_3d()
	cull_mask = camera.get_cull_mask()
	lod_bias = 1.0 / maxf(viewport.get_mesh_lod_threshold() * viewport.get_scaling_3d_scale(), 1e-6)
	var kept_side: float = camera.size
	if camera.projection == Camera3D.PROJECTION_PERSPECTIVE:
		kept_side = 2.0 * near * tan(deg_to_rad(camera.fov) / 2.0)
	var extent: Vector2 = Vector2(kept_side * aspect, -kept_side)
	if camera.keep_aspect == Camera3D.KEEP_WIDTH:
		extent /= aspect
	pitch = extent / Vector2(size)
	corner = -extent / 2.0
	if camera.projection == Camera3D.PROJECTION_FRUSTUM:
		corner += camera.frustum_offset
	var before: Array = _followed
	_followed = [transform, orthogonal, near, far, corner, pitch, cull_mask, lod_bias]
	return _followed != before


## Sets a RenderingServer camera to see this window of the grid.
func aim(camera: RID, window: Rect2) -> void:
	var height: float = window.size.y * -pitch.y
	if orthogonal:
		RenderingServer.camera_set_orthogonal(camera, height, near, far)
	else:
		RenderingServer.camera_set_frustum(camera, height, centre_of(window), near, far)
	RenderingServer.camera_set_transform(camera, camera_for(window))


## Where the camera for a window stands. An orthogonal one cannot look aside, so it moves.
func camera_for(window: Rect2) -> Transform3D:
	var aside: Vector2 = centre_of(window) if orthogonal else Vector2.ZERO
	return transform.translated_local(Vector3(aside.x, aside.y, 0.0))


## A frame at this point that is upright on the screen, and whose Z points back along the ray to it.
func face(point: Vector3) -> Transform3D:
	var axes: Basis = transform.basis.orthonormalized()
	var back: Vector3 = (transform.origin - point).normalized()
	if not orthogonal and back.is_normalized():
		axes = Basis(Quaternion(axes.z, back).normalized()) * axes
	return Transform3D(axes, point)


## On the near plane.
func centre_of(window: Rect2) -> Vector2:
	return corner + window.get_center() * pitch


## The pixels of `limit` that a box may cover, and one more all round. `placed` takes it to view space, where
## `box` is round it.
func project(placed: Transform3D, own_box: AABB, box: AABB, limit: Rect2) -> Rect2i:
	var nearest: float = -box.end.z
	var middle: Vector3 = box.get_center()
	var seen: Rect2
	if nearest > far or -box.position.z < near:
		return Rect2i()
	if orthogonal or nearest <= near:
		seen = _project_roughly(box)
	else:
		# Far off the axis, a turned box is held more tightly by one that lies along the ray to its middle.
		var ray: Vector3 = middle / -middle.z
		var along: Transform3D = Transform3D(Vector3.RIGHT, Vector3.UP, ray + Vector3(0, 0, 2), Vector3.ZERO)
		var across: Vector3 = (along * placed * own_box).size * (near / nearest)
		var first: Vector3 = ray * near + across * Vector3(-0.5, 0.5, 0)
		seen = Rect2(first.x, first.y, across.x, -across.y)
	var pixels: Rect2 = Rect2((seen.position - corner) / pitch, seen.size / pitch).grow(1.0).intersection(limit)
	var start: Vector2 = pixels.position.floor()
	return Rect2i(start, pixels.end.ceil() - start)


## Takes (pixel x, pixel y, nearness) to view space, as depth.glsl expects.
func unproject() -> Projection:
	if orthogonal:
		return Projection(
			Vector4(pitch.x, 0, 0, 0),
			Vector4(0, pitch.y, 0, 0),
			Vector4(0, 0, far - near, 0),
			Vector4(corner.x, corner.y, -far, 1)
		)
	return Projection(
		Vector4(pitch.x / near, 0, 0, 0),
		Vector4(0, pitch.y / near, 0, 0),
		Vector4(0, 0, 0, 1.0 / near - 1.0 / far),
		Vector4(corner.x / near, corner.y / near, -1, 1.0 / far)
	)


## The nearness of a point this far in front of the camera.
func nearness_at(depth: float) -> float:
	if orthogonal:
		return (far - depth) / (far - near)
	return (1.0 / maxf(depth, near) - 1.0 / far) / (1.0 / near - 1.0 / far)


## On the near plane, from the top left corner.
func _project_roughly(box: AABB) -> Rect2:
	var low: Vector2 = Vector2(box.position.x, box.position.y)
	var high: Vector2 = Vector2(box.end.x, box.end.y)
	if not orthogonal:
		low = low.min(low * near / -box.position.z)
		high = high.max(high * near / -box.position.z)
	return Rect2(low.x, high.y, high.x - low.x, low.y - high.y)
