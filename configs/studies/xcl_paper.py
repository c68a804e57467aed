title = "All four tables of XCL-YOLO's paper"
studies = ["xcl_ablation", "xcl_attention", "xcl_detectors", "xcl_batch_size"]
