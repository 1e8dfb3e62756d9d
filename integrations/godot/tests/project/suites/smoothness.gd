extends "../support/suite.gd"
## Edges, against the share of each pixel that geometry gives. A whole pixel is 2 cm here.

const PIXEL: float = 0.02
const SAMPLES: int = 4
const TURNS: Array[float] = [0.09, 0.4, 1.45]

var slab: MeshInstance3D


func add_slab(color: Color) -> DepthFXStyle:
	camera.set_orthogonal(size.y * PIXEL, 0.05, 100.0)
	slab = add_box(Vector3(20, 1, 0.01), Vector3(0, -0.5, 0), color)
	return mark(slab).style


## The slab's upper edge passes through the middle of the picture.
func turn_slab(angle: float) -> void:
	slab.transform = Transform3D(Basis(Vector3.BACK, angle)) * Transform3D(Basis.IDENTITY, Vector3(0, -0.5, 0))


## `channel`, in linear light, should be the share of each pixel that is less than `offset` pixels beyond that edge. The
## error must be under a third of that of stair-steps, which take the pixel's centre for all of it.
func expect_smooth(picture: Picture, angle: float, offset: float, channel: int, what: String) -> void:
	var outward: Vector2 = Vector2(-sin(angle), -cos(angle))
	var error: float = 0.0
	var stepped_error: float = 0.0
	for y: int in range(25, 125):
		for x: int in range(50, 150):
			var corner: Vector2 = Vector2(x - 100, y - 75)
			var beyond: float = (corner + Vector2.ONE / 2.0).dot(outward) - offset
			if absf(beyond) > 1.2:
				continue
			var share: float = 0.0
			for sample: int in SAMPLES * SAMPLES:
				var spot: Vector2 = corner + Vector2(sample % SAMPLES + 0.5, floorf(sample / float(SAMPLES)) + 0.5) / SAMPLES
				share += float(spot.dot(outward) < offset) / (SAMPLES * SAMPLES)
			var shown: float = picture.image.get_pixel(x, y).srgb_to_linear()[channel]
			error += pow(shown - share, 2.0)
			stepped_error += pow(float(beyond < 0.0) - share, 2.0)
	expect(error < stepped_error / 3.0, "%s at %s has error %.2f; steps have %.2f" % [what, angle, error, stepped_error])


func test_the_outer_edge_of_a_line() -> void:
	add_slab(SKY)
	for angle: float in TURNS:
		turn_slab(angle)
		expect_smooth(await shoot(), angle, 3.0, 1, "the line")


func test_the_edge_of_a_fill_with_no_line() -> void:
	var style: DepthFXStyle = add_slab(SKY)
	style.outline_color.a = 0.0
	style.outline_hidden_color.a = 0.0
	add_wall().material_override = unlit(SKY)
	for angle: float in TURNS:
		turn_slab(angle)
		expect_smooth(await shoot(), angle, 0.0, 0, "the fill")


func test_the_edge_where_a_wall_cuts_a_fill() -> void:
	add_slab(SKY)
	slab.get_child(0).reparent(add_box(Vector3(9, 9, 0.01), Vector3(0, 0, -2), SKY))
	for angle: float in TURNS:
		turn_slab(angle)
		# With MSAA the wall's depth is that of one sample or of all, which moves its edge by up to half a pixel.
		var picture: Picture = await shoot()
		if msaa_3d == MSAA_DISABLED:
			expect_smooth(picture, angle, 0.0, 0, "the cut")
		expect(size.x * size.y - picture.count(SKY) - picture.count(FILL) > 100, "the cut has steps")


func test_no_background_shows_between_a_subject_and_its_line() -> void:
	camera.environment.background_color = Color.RED
	var box: MeshInstance3D = add_box(Vector3.ONE * 1.5, Vector3.ZERO, BODY)
	box.rotation = Vector3(0.5, 0.7, 0.2)
	mark(box, 6.0)
	var picture: Picture = await shoot()
	var distances: Dictionary[Vector2i, float] = picture.distances_from(BODY, 3)
	var seam: int = 0
	for pixel: Vector2i in distances:
		seam += int(picture.image.get_pixelv(pixel).r > 0.25)
	expect(distances.size() > 2000, "the box is not in the picture")
	expect_near(seam, 0, 0, "the number of pixels in the seam")
