# Person (Pedestrian, Person_sitting, Cyclist) and Car (Car, Van, Truck), scored by area AP50.
data = dict(root="data/kitti", preset="kitti", cache_gb=1.5)

# XCL's pixel scale, without the 70 % of grey that its 640x640 canvas adds.
size = (640, 192)
