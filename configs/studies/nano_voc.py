title = "YOLOv5 and MAO-YOLOv5 at nano width on VOC, by the fine-tuning recipe and by the paper's"
studies = ["nano_voc_finetune", "nano_voc_schedule"]
