import sys

from zici.cli import main

sys.exit(main())
