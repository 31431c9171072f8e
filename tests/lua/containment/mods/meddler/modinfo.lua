name = "meddler"
