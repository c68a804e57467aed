title = "Six attention blocks in YOLOv5's backbone"
paper = "Hao et al. 2024, table 2, and the baseline of its table 4"
rows = {
    "none": dict(config="xcl_ablation_base_kitti", paper=dict(mAP50=86.9)),
    "SE": dict(config="xcl_attention_se_kitti", paper=dict(mAP50=85.3)),
    "ECA": dict(config="xcl_attention_eca_kitti", paper=dict(mAP50=86.6)),
    "CCA": dict(config="xcl_attention_cca_kitti", paper=dict(mAP50=86.4)),
    "SA-Net": dict(config="xcl_attention_sa_kitti", paper=dict(mAP50=87.8)),
    "MS-CAM": dict(config="xcl_attention_ms_cam_kitti", paper=dict(mAP50=87.5)),
    "CBAM": dict(config="xcl_attention_cbam_kitti", paper=dict(mAP50=88.5)),
}
