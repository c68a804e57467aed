# The paper does not say which model this table is for. Its best row is nearest to XCL-YOLO's 90.9.
title = "XCL-YOLO at five batch sizes"
paper = "Hao et al. 2024, table 1"
rows = {
    f"batch {size}": dict(
        config="xcl_yolo_s_kitti", options={"train_dataloader.batch_size": size}, paper=dict(mAP50=mean)
    )
    for size, mean in ((10, 87.4), (13, 88.3), (16, 88.7), (18, 89.4), (20, 90.3))
}
