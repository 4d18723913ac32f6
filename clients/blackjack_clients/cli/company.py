keep_company = None
