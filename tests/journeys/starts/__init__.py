"""Where the crawl starts: a module per group of features, whose `reach` gives the ids pressed."""
