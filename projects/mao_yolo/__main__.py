from mao_yolo.cli import main

raise SystemExit(main())
