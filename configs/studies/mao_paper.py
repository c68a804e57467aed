# The paper has one table. The ablation is ours, and shares two of its rows.
title = "The table of MAO-YOLOv5's paper, and each of its changes alone"
studies = ["mao_detectors", "mao_ablation"]
