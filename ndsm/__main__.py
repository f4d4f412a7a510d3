from ndsm.cli import main

main()
